"""The one fast copy of the rules: the engine over arrays. `dice` is always [position, die]."""

from dataclasses import replace
from functools import cache
from itertools import combinations_with_replacement

import numpy as np

from games.computers.master.positions import Flags, Ints, Positions, has_finished
from games.computers.master.tables import NOWHERE, Tables, row_for, tables_for
from games.engine.board import YARD
from games.engine.rules import FACES

_PASS = -1
_HASH_BITS = 40
# A random number for each seat and progress, and then for each seat that may be in turn.
_HASHES = np.random.default_rng(0).integers(2**_HASH_BITS, size=(7, 128))


@cache
def different_rolls(dice: int) -> tuple[Ints, Ints]:
    """[roll, die]: the rolls that differ by more than their order. And in how many ways each can fall."""
    rolls = list(combinations_with_replacement(FACES, dice))
    return np.array(rolls), np.array([len(set(roll)) for roll in rolls])


def every_roll(positions: Positions) -> tuple[Positions, Ints]:
    """Each position once for each of the `different_rolls`, and their dice."""
    rolls, _ = different_rolls(positions.rules.dice)
    return positions.take(np.arange(len(positions)).repeat(len(rolls))), np.tile(rolls, (len(positions), 1))


def every_move(positions: Positions, dice: Ints) -> tuple[Ints, Positions]:
    """Each different position that a roll can be played to, and the number of its roll, in that order.

    With one die, a roll's moves are in the order of the engine's `choices`.
    """
    sixes = _are_sixes(dice)
    roll, at, left = np.arange(len(positions)), positions, dice
    moved, bonus, stopped = np.zeros((3, len(positions)), bool)
    unplayable = sixes & (positions.sixes == 2)
    while left.shape[1]:
        legal = choices(at, left, unplayable)
        passed = ~np.logical_or.reduce(legal.reshape(-1, len(at)))
        rows, column = np.nonzero(np.vstack([passed, legal.reshape(-1, len(at))]).T)
        which, token = np.divmod((column - 1).clip(0), legal.shape[1])
        token[column == 0] = _PASS
        at, earned, stops = _move(at.take(rows), left[rows, which], token)
        roll, left = roll[rows], left[rows, 1 - which, None] if left.shape[1] > 1 else left[rows, :0]
        moved, bonus, stopped = moved[rows] | (column > 0), bonus[rows] | earned, stopped[rows] | stops
        unplayable = unplayable[rows] | stopped
    after = _end_roll(at, sixes[roll], moved, bonus, stopped)
    return _without_repeats(roll, after) if dice.shape[1] > 1 else (roll, after)


def move_counts(positions: Positions, dice: Ints) -> Ints:
    """[position]: how many moves its roll has, and 0 if it is passed. For two dice it is an estimate."""
    each_die = choices(positions, dice, _are_sixes(dice) & (positions.sixes == 2)).sum(1)
    if len(each_die) == 1:
        return each_die[0]
    one, other = each_die[0], np.where(dice[:, 0] == dice[:, 1], each_die[0] // 2, each_die[1])
    return np.maximum(one * other, one + other)


def choices(positions: Positions, dice: Ints, unplayable: Flags) -> Flags:
    """[die, token, position]: the engine's `next_steps`. NumPy is slow along a short last axis."""
    rules, moving = positions.rules, positions.moving
    tables = tables_for(rules, positions.tokens.shape[1])
    start = np.ascontiguousarray(positions.tokens_of(moving).T)
    row = row_for(positions, dice.T)[:, None]
    legal = (tables.landing[row, start] != NOWHERE) & ~unplayable
    for token in range(1, len(start)):
        legal[:, token] &= (start[:token] != start[token]).all(0)
    legal[1:] &= row[1:] != row[0]
    if rules.stacks != "blockade" and not rules.must_capture:
        return legal
    stacked, alone = _rivals_squares(positions, moving, tables)
    if rules.stacks == "blockade":
        legal &= ~_meets(tables.route_bits[:, row, start], stacked)
    if rules.must_capture:
        prey = alone | stacked if rules.stacks == "open" else alone
        capturing = legal & _meets(tables.exposed_landing_bit[:, row, start], prey)
        legal = np.where(capturing.any((0, 1)), capturing, legal)
    return legal


def _are_sixes(dice: Ints) -> Flags:
    return (dice[:, 0] == 6) & (dice[:, -1] == 6)


def _rivals_squares(positions: Positions, moving: Ints, tables: Tables) -> tuple[Ints, Ints]:
    """[word, position]: the mover's progresses at which a rival has a stack, and a token that is alone."""
    seats = positions.tokens.shape[1]
    stacked, alone = np.zeros((2, len(tables.same_square_bit), len(positions)), np.int64)
    for step in range(1, seats, 2 if positions.rules.teams else 1):
        rival = (moving + step) % seats
        once, twice = np.zeros_like(stacked), np.zeros_like(stacked)
        for progress in positions.tokens_of(rival).T:
            bit = tables.same_square_bit[:, rival, progress, moving]
            twice |= once & bit
            once |= bit
        stacked |= twice
        alone |= once & ~twice
    return stacked, alone


def _meets(of_moves: Ints, squares: Ints) -> Flags:
    return np.logical_or.reduce(of_moves & squares[:, None, None])


def _move(positions: Positions, dice: Ints, moved: Ints) -> tuple[Positions, Flags, Flags]:
    """Move a token, or none. Also returns where that earned a bonus, and where it ended the roll."""
    rules, (count, seats, _) = positions.rules, positions.tokens.shape
    tables, moving, tokens = tables_for(rules, seats), positions.moving, positions.tokens.copy()
    rows = np.flatnonzero(moved != _PASS)
    seat, token = moving[rows], moved[rows]
    end = tables.landing[row_for(positions, dice)[rows], tokens[rows, seat, token]]

    target = np.full((count, seats, 1), NOWHERE, np.int8)
    target[rows, :, 0] = tables.captures[seat, end]
    hit_row, hit_seat, hit_token = np.nonzero(tokens == target)
    if rules.stacks == "safe":
        alone = (tokens[hit_row, hit_seat] == target[hit_row, hit_seat]).sum(1) == 1
        hit_row, hit_seat, hit_token = hit_row[alone], hit_seat[alone], hit_token[alone]
    tokens[hit_row, hit_seat, hit_token] = YARD
    captures = np.zeros(count, bool)
    captures[hit_row] = True
    if rules.captor == "goes-home":
        end[captures[rows]] = rules.board.home
    tokens[rows, seat, token] = end
    captured = positions.captured | captures << moving if rules.remembers_captures else positions.captured

    arrived = rows[end == rules.board.home]
    bonus = captures & rules.capture_bonus
    bonus[arrived] |= rules.home_bonus
    after = replace(positions, tokens=tokens, captured=captured)
    finishing = arrived[has_finished(rules, tokens[arrived, moving[arrived]])]
    stops = np.zeros(count, bool)
    if len(finishing):
        after = _finish(after, finishing, moving[finishing])
        stops[finishing] = after.won[finishing] | (not rules.teams)
    return after, bonus, stops


def _finish(positions: Positions, rows: Ints, seat: Ints) -> Positions:
    """In each of `rows`, `seat` has just finished. It changes `positions.tokens`."""
    rules, tokens, places = positions.rules, positions.tokens, positions.places.copy()
    seats, won = tokens.shape[1], positions.won.copy()
    if rules.teams:
        ends = has_finished(rules, tokens[rows, (seat + 2) % 4])
        places[rows[ends]] = 1 + (np.arange(seats) - seat[ends, None]) % 2
    else:
        places[rows, seat] = places[rows].max(1) + 1
        one_is_left = places[rows, seat] == seats - 1
        places[rows[one_is_left]] = np.where(places[rows[one_is_left]], places[rows[one_is_left]], seats)
        ends = one_is_left | (not rules.plays_for_places(seats))
    going_on = rows[~ends], seat[~ends]
    tokens[going_on] = np.where(tokens[going_on] == rules.board.home, rules.board.home, YARD)
    won[rows] = ends
    return replace(positions, places=places, won=won)


def _end_roll(at: Positions, sixes: Flags, moved: Flags, bonus: Flags, stopped: Flags) -> Positions:
    """Who rolls next. `at` has the roll's moves, and is otherwise as before it."""
    rules, (count, seats, _) = at.rules, at.tokens.shape
    third_six = sixes & (at.sixes == 2)
    again = sixes | bonus
    if rules.tries > 1:
        again |= (at.tried + 1 < rules.tries) & ~moved & ~at.has_token_out
    again &= ~(third_six | stopped)
    counted = again & sixes & (rules.third_six != "plays")

    tokens, captured = at.tokens, at.captured
    turn_start, captured_before = tokens, captured
    if rules.third_six == "takes-back":
        tokens[third_six] = at.turn_start[third_six]
        captured = np.where(third_six, at.captured_before, captured)
        turn_start = np.where(counted[:, None, None], at.turn_start, tokens)
        captured_before = np.where(counted, at.captured_before, captured)
    turn = np.where(again | at.won, at.turn, (at.turn + 1) % seats)
    if rules.plays_for_places(seats):
        for _ in range(seats - 2):
            turn = (turn + ((at.places[np.arange(count), turn] > 0) & ~at.won)) % seats
    tried = np.minimum(at.tried + 1, rules.tries - 1) * again
    return Positions(
        rules,
        tokens,
        turn,
        (at.sixes + 1) * counted,
        tried,
        turn_start,
        captured,
        captured_before,
        at.places,
        at.won,
    )


def _without_repeats(roll: Ints, after: Positions) -> tuple[Ints, Positions]:
    """As in the engine's `plans`, it makes no difference which of a seat's tokens stands where."""
    key = _HASHES[-1].take(after.turn) + after.captured
    for seat, tokens in enumerate(after.tokens.transpose(1, 2, 0)):
        for progress in tokens:
            key += _HASHES[seat].take(progress)
    _, rows = np.unique(roll << _HASH_BITS | key % 2**_HASH_BITS, return_index=True)
    rows.sort()
    return roll[rows], after.take(rows)
