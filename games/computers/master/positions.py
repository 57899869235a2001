"""The engine's rules over arrays, so that a search plays thousands of moves in one call."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from games.engine.board import CORNERS, HOME, START, YARD, is_exposed, square
from games.engine.rules import Rules
from games.engine.state import State

Ints = NDArray[np.integer]

PASS = -1
_NOWHERE = -9


def _as_seen_by(corner: int, rival_corner: int, progress: int) -> int:
    """The progress that a token from `rival_corner` has when it stands on the same track square."""
    at = square(corner, progress)
    same = (theirs for theirs in range(HOME) if at is not None and square(rival_corner, theirs) == at)
    return next(same, _NOWHERE) if corner != rival_corner else _NOWHERE


# Both are indexed by progress, and the yard's -1 wraps round to the last entry.
_SPOTS = (*range(HOME + 1), YARD)
_EXPOSED = np.array([is_exposed(progress) for progress in _SPOTS])
# [seats][seat, progress, rival]
_SEEN_BY = {
    seats: np.array(
        [[[_as_seen_by(own, rival, at) for rival in corners] for at in _SPOTS] for own in corners], np.int8
    )
    for seats, corners in CORNERS.items()
}


@dataclass(frozen=True, slots=True)
class Positions:
    """Many States of one size, with `tokens[position, seat, token]`.

    `turn_start` is where a third 6 would leave the tokens: the same as `tokens` unless moves hang on it.
    """

    rules: Rules
    tokens: Ints
    turn: Ints
    sixes: Ints
    turn_start: Ints

    @classmethod
    def of(cls, states: Sequence[State]) -> "Positions":
        return cls(
            states[0].rules,
            np.array([state.tokens for state in states], np.int8),
            np.array([state.turn for state in states]),
            np.array([state.sixes for state in states]),
            np.array([state.turn_start or state.tokens for state in states], np.int8),
        )

    def __len__(self) -> int:
        return len(self.turn)

    def take(self, rows: Ints) -> "Positions":
        return Positions(
            self.rules,
            self.tokens.take(rows, 0),
            self.turn[rows],
            self.sixes[rows],
            self.turn_start.take(rows, 0),
        )

    @property
    def movers(self) -> Ints:
        """The tokens of each seat in turn."""
        _, seats, tokens = self.tokens.shape
        return self.tokens.reshape(-1, tokens).take(np.arange(len(self)) * seats + self.turn, 0)

    @property
    def won(self) -> NDArray[np.bool_]:
        """Whether the seat in turn has won."""
        return _all_home(self.movers)


def choices(positions: Positions, dice: Ints) -> NDArray[np.bool_]:
    """[position, token]: the engine's `choices`, for one die in each position."""
    # Token-major, since NumPy is slow along a short last axis.
    start = np.ascontiguousarray(positions.movers.T)
    end = _landing(start, dice)
    legal = (end <= HOME) & ((start != YARD) | (dice == 6)) & ((dice != 6) | (positions.sixes < 2))
    for token in range(1, len(start)):
        legal[token] &= (start[:token] != start[token]).all(0)
    if positions.rules.blockades:
        seen_by = _SEEN_BY[2][0, :, 1]
        rivals = positions.tokens[np.arange(len(positions)), 1 - positions.turn].T
        for token in range(1, len(rivals)):
            wall = np.where((rivals[:token] == rivals[token]).any(0), seen_by[rivals[token]], _NOWHERE)
            legal &= (wall <= start) | (wall > end)
    return legal.T


def play(positions: Positions, dice: Ints, moved: Ints) -> Positions:
    """The engine's `play`, for one die and one token (or PASS) in each position. It trusts the moves."""
    seats = positions.tokens.shape[1]
    tokens = positions.tokens.copy()
    rows = np.flatnonzero(moved != PASS)
    seat, token = positions.turn[rows], moved[rows]
    end = tokens[rows, seat, token] = _landing(tokens[rows, seat, token], dice[rows])

    target = np.full((len(positions), seats, 1), _NOWHERE, np.int8)
    exposed = _EXPOSED[end]
    target[rows[exposed], :, 0] = _SEEN_BY[seats][seat[exposed], end[exposed]]
    tokens[tokens == target] = YARD

    won = np.zeros(len(positions), bool)
    arrived = end == HOME
    won[rows[arrived]] = _all_home(tokens[rows[arrived], seat[arrived]])
    third_six = (dice == 6) & (positions.sixes == 2)
    again = (dice == 6) & ~third_six & ~won
    turn_start = tokens
    if positions.rules.third_six_takes_back_turn:
        tokens[third_six] = positions.turn_start[third_six]
        turn_start = np.where(again[:, None, None], positions.turn_start, tokens)
    turn = np.where(again | won, positions.turn, (positions.turn + 1) % seats)
    return Positions(positions.rules, tokens, turn, (positions.sixes + 1) * again, turn_start)


def _landing(start: Ints, dice: Ints) -> Ints:
    return np.where(start == YARD, START, start + dice)


def _all_home(tokens: Ints) -> NDArray[np.bool_]:
    return np.logical_and.reduce([column == HOME for column in tokens.T])
