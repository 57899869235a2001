"""The one fast copy of the rules: the engine over arrays, for the master's search and for its training."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from games.computers.master import check_knows
from games.engine.board import BEFORE_START, CORNERS, HOME, YARD, is_exposed, progress_at, square
from games.engine.routes import route_from
from games.engine.rules import FACES, Rules
from games.engine.state import State

Ints = NDArray[np.integer]
Flags = NDArray[np.bool_]
Floats = NDArray[np.floating]

PASS = -1
_NOWHERE = -9
# The order of progresses in a table. The yard's -1 indexes the last entry.
_SPOTS = (*range(BEFORE_START + 1), YARD)


@dataclass(frozen=True, slots=True)
class Positions:
    """Many States of one size under one set of rules, with `tokens[position, seat, token]`.

    `captured` has a bit for each seat. `turn_start` and `captured_before` are what a third 6 would leave,
    even where it would take nothing back. `places[position, seat]` is 0 for none. `won` means game over.
    """

    rules: Rules
    tokens: Ints
    turn: Ints
    sixes: Ints
    turn_start: Ints
    captured: Ints
    captured_before: Ints
    places: Ints
    won: Flags

    @classmethod
    def of(cls, states: Sequence[State]) -> "Positions":
        """Raises UnknownRules."""
        check_knows(states[0].rules)
        return cls(
            states[0].rules,
            np.array([state.tokens for state in states], np.int8),
            np.array([state.turn for state in states]),
            np.array([state.sixes for state in states]),
            np.array([state.turn_start or state.tokens for state in states], np.int8),
            np.array([_bits(state.captured) for state in states]),
            np.array(
                [_bits(state.captured_before if state.turn_start else state.captured) for state in states]
            ),
            np.array([[place or 0 for place in state.places] for state in states], np.int8),
            np.array([state.is_over for state in states]),
        )

    @classmethod
    def joined(cls, parts: Sequence["Positions"]) -> "Positions":
        return cls(
            parts[0].rules, *(np.concatenate([getattr(part, name) for part in parts]) for name in _ARRAYS)
        )

    def __len__(self) -> int:
        return len(self.turn)

    def take(self, rows: Ints) -> "Positions":
        return Positions(self.rules, *(getattr(self, name).take(rows, 0) for name in _ARRAYS))

    def tokens_of(self, seat: Ints) -> Ints:
        """[position, token], for one seat in each position."""
        _, seats, tokens = self.tokens.shape
        return self.tokens.reshape(-1, tokens).take(np.arange(len(self)) * seats + seat, 0)

    @property
    def moving(self) -> Ints:
        if not self.rules.teams:
            return self.turn
        return (self.turn + 2 * _has_finished(self.rules, self.tokens_of(self.turn))) % 4

    @property
    def shut_columns(self) -> Flags:
        """[position, seat], under `capture_first`."""
        return (self.captured[:, None] & _side(self.rules, np.arange(self.tokens.shape[1]))) == 0


_ARRAYS = [field.name for field in fields(Positions)][1:]


def choices(positions: Positions, dice: Ints) -> Flags:
    """[position, token]: the engine's `choices`, for one die in each position."""
    rules, seats, moving = positions.rules, positions.tokens.shape[1], positions.moving
    tables = _tables(rules, seats)
    # Tokens come first, since NumPy is slow along a short last axis.
    start = np.ascontiguousarray(positions.tokens_of(moving).T)
    move = _table_row(positions, dice), start
    legal = (tables.landing[move] != _NOWHERE) & ((dice != 6) | (positions.sixes < 2))
    for token in range(1, len(start)):
        legal[token] &= (start[:token] != start[token]).all(0)
    if rules.stacks == "blockade":
        blocked = np.zeros(len(positions), np.int64)
        for step in range(1, seats, 2 if rules.teams else 1):
            rival = (moving + step) % seats
            theirs = positions.tokens_of(rival).T
            for token in range(1, len(theirs)):
                stacked = (theirs[:token] == theirs[token]).any(0)
                blocked |= tables.same_square_bit[rival, theirs[token], moving] * stacked
        legal &= (tables.route_bits[move] & blocked) == 0
    return legal.T


def play(positions: Positions, dice: Ints, moved: Ints) -> Positions:
    """The engine's `play`, for one die and one token (or PASS) in each position. It trusts the moves."""
    rules, (count, seats, _) = positions.rules, positions.tokens.shape
    tables, moving, tokens = _tables(rules, seats), positions.moving, positions.tokens.copy()
    rows = np.flatnonzero(moved != PASS)
    seat, token = moving[rows], moved[rows]
    end = tables.landing[_table_row(positions, dice)[rows], tokens[rows, seat, token]]
    tokens[rows, seat, token] = end

    target = np.full((count, seats, 1), _NOWHERE, np.int8)
    target[rows, :, 0] = tables.captures[seat, end]
    hit = tokens == target
    if rules.stacks == "safe":
        hit &= hit.sum(2, keepdims=True) == 1
    tokens[hit] = YARD
    captured = positions.captured
    if rules.remembers_captures:
        captured = captured | hit.any((1, 2)) << moving

    arrived = rows[end == HOME]
    finishing = arrived[_has_finished(rules, tokens[arrived, moving[arrived]])]
    places, won = positions.places.copy(), np.zeros(count, bool)
    if len(finishing):
        won[finishing] = _finish(rules, tokens, places, finishing, moving[finishing])

    third_six = (dice == 6) & (positions.sixes == 2)
    again = (dice == 6) & ~third_six
    if rules.capture_bonus:
        again |= hit.any((1, 2))
    if rules.home_bonus:
        again[arrived] = True
    again[won if rules.teams else finishing] = False
    counted = again & (dice == 6) & (rules.third_six != "plays")

    turn_start, captured_before = tokens, captured
    if rules.third_six == "takes-back":
        tokens[third_six] = positions.turn_start[third_six]
        captured = np.where(third_six, positions.captured_before, captured)
        turn_start = np.where(counted[:, None, None], positions.turn_start, tokens)
        captured_before = np.where(counted, positions.captured_before, captured)
    turn = np.where(again | won, positions.turn, (positions.turn + 1) % seats)
    if rules.plays_for_places(seats):
        for _ in range(seats - 2):
            turn = (turn + ((places[np.arange(count), turn] > 0) & ~won)) % seats
    sixes = (positions.sixes + 1) * counted
    return Positions(rules, tokens, turn, sixes, turn_start, captured, captured_before, places, won)


def every_move(positions: Positions, dice: Ints) -> tuple[Ints, Ints, Positions]:
    """Settle one die in each position in every different way: (position, token or PASS, position after)."""
    legal = choices(positions, dice)
    passed = ~np.logical_or.reduce(list(legal.T))
    roll, column = np.nonzero(np.column_stack([passed, legal]))
    token = column + PASS
    return roll, token, play(positions.take(roll), dice[roll], token)


def every_face(positions: Positions) -> tuple[Positions, Ints]:
    """Each position six times, and their dice: row `6 * position + die - 1`."""
    return positions.take(np.arange(len(positions)).repeat(len(FACES))), np.tile(FACES, len(positions))


def _has_finished(rules: Rules, tokens: Ints) -> Flags:
    """`tokens[position, token]` are those of one seat."""
    return (tokens == HOME).sum(1) >= (rules.goal or tokens.shape[1])


def _finish(rules: Rules, tokens: Ints, places: Ints, rows: Ints, seat: Ints) -> Flags:
    """In each of `rows`, `seat` has just finished. Changes `tokens` and `places`; returns which games end."""
    seats = tokens.shape[1]
    if rules.teams:
        won = _has_finished(rules, tokens[rows, (seat + 2) % 4])
        places[rows[won]] = 1 + (np.arange(seats) - seat[won, None]) % 2
    else:
        places[rows, seat] = places[rows].max(1) + 1
        one_is_left = places[rows, seat] == seats - 1
        places[rows[one_is_left]] = np.where(places[rows[one_is_left]], places[rows[one_is_left]], seats)
        won = one_is_left | (not rules.plays_for_places(seats))
    going_on = rows[~won], seat[~won]
    tokens[going_on] = np.where(tokens[going_on] == HOME, HOME, YARD)
    return won


@dataclass(frozen=True, slots=True)
class _Tables:
    """The engine's answers for one token. A set of progresses is a number with a bit for each."""

    landing: Ints  # [_table_row, progress]
    route_bits: Ints  # [_table_row, progress]
    captures: Ints  # [seat, progress, other]: the progress at which a token of `other` is captured
    same_square_bit: Ints  # [seat, progress, other]: that square, in the progresses of `other`


def _table_row(positions: Positions, dice: Ints) -> Ints:
    """The die, and 7 more where the moving seat's column is shut."""
    if not positions.rules.capture_first:
        return dice
    return dice + 7 * ((positions.captured & _side(positions.rules, positions.turn)) == 0)


def _side(rules: Rules, seat: Ints) -> Ints:
    """The bits of a seat and its partner."""
    return 0b101 << (seat % 2) if rules.teams else 1 << seat


@lru_cache(maxsize=256)
def _tables(rules: Rules, seats: int) -> _Tables:
    routes = [
        [route_from(rules, progress, die, column_open) for progress in _SPOTS]
        for column_open in (True, False)
        for die in range(7)
    ]
    corners, are_rivals = CORNERS[seats], State(rules, ((),) * seats).are_rivals
    same_square = np.full((seats, len(_SPOTS), seats), _NOWHERE, np.int8)
    for seat, progress, other in np.ndindex(seats, BEFORE_START + 1, seats):
        if (at := square(corners[seat], progress)) is not None and are_rivals(seat, other):
            same_square[seat, progress, other] = progress_at(corners[other], at)
    exposed = np.array([is_exposed(progress, rules.safe_squares) for progress in _SPOTS])
    return _Tables(
        landing=np.array([[route[-1] if route else _NOWHERE for route in row] for row in routes], np.int8),
        route_bits=np.array([[_bits(route) for route in row] for row in routes], np.int64),
        captures=np.where(exposed[:, None], same_square, _NOWHERE),
        same_square_bit=np.where(same_square == _NOWHERE, 0, 1 << same_square.clip(0).astype(np.int64)),
    )


def _bits(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in set(numbers))
