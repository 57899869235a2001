"""The master's rating of a seat's rolls, for the skill rating.

A review searches further where a move looks wrong. Here every move is searched equally far, which the mean of
a roll's moves needs, and which takes a small part of a review's time.
"""

from collections.abc import Sequence

import numpy as np

from games.computers.master.fast_rules import every_move, every_roll
from games.computers.master.positions import Floats, Ints, Positions
from games.computers.master.search import Moves, mean_over_rolls, rate_moves
from games.computers.master.versions import Master, master_for
from games.engine.plans import Plan
from skill.scale import Choices

# Rolls searched at once, which bounds the memory that a long game takes.
_BATCH = 64


def of_plans(plans: Sequence[Plan], weights: int) -> Choices:
    """Each plan is a whole roll."""
    master, rated = master_for(plans[0][0].before, weights), []
    for start in range(0, len(plans), _BATCH):
        batch = plans[start : start + _BATCH]
        before = Positions.of([plan[0].before for plan in batch])
        after = Positions.of([plan[-1].after for plan in batch])
        rated.append(rate(master, before, np.array([plan[0].dice for plan in batch]), after))
    return total(np.concatenate(rated))


def total(rated: Floats) -> Choices:
    count, *sums = rated.sum(0).tolist()
    return Choices(round(count), *sums)


def rate(master: Master, before: Positions, dice: Ints, after: Positions) -> Floats:
    """[roll, field of `Choices`], for rolls that were played from `before` to `after`."""
    is_choice = np.bincount(every_move(before, dice)[0]) > 1
    lost, stake = np.zeros((2, len(before)))
    if len(real := np.flatnonzero(is_choice)):
        moves = rate_moves(master.network, before.take(real), dice[real], master.search.depth)
        lost[real], stake[real] = _lost(moves, after.take(real)), _stakes(moves)
    moves = rate_moves(master.network, *every_roll(before), depth=0)
    by_roll = np.column_stack([_stakes(moves), moves.own[moves.best]]).reshape(len(before), -1, 2)
    usual_stake, chance = mean_over_rolls(by_roll, before.rules.dice).T
    return np.column_stack([is_choice, lost, stake, usual_stake, 4 * chance * (1 - chance)])


def _stakes(moves: Moves) -> Floats:
    """[roll]: what a random move would lose."""
    return moves.own[moves.best] - np.bincount(moves.roll, moves.own) / np.bincount(moves.roll)


def _lost(moves: Moves, after: Positions) -> Floats:
    played = after.take(moves.roll)
    is_played = (np.sort(moves.after.tokens) == np.sort(played.tokens)).all((1, 2))
    is_played &= (moves.after.turn == played.turn) & (moves.after.captured == played.captured)
    chance = np.fmax.reduceat(np.where(is_played, moves.own, np.nan), moves.first)
    assert not np.isnan(chance).any()
    return moves.own[moves.best] - chance
