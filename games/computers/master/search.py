"""Looking ahead: average over the rolls, with each seat taking the move that is best for itself.

A move here is a way to play a whole roll.
"""

from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from games.computers.master.fast_rules import different_rolls, every_move, every_roll, move_counts
from games.computers.master.network import results
from games.computers.master.positions import Flags, Floats, Ints, Positions


@dataclass(frozen=True, slots=True)
class Search:
    """Every move is searched `depth` rolls beyond the one being played, and close moves further.

    For each of `margins` in turn, the moves within it of the best go one roll deeper, unless the positions
    rated for their roll would then number more than `positions`. With `trims`, as many of the best as fit
    go deeper even so.
    """

    depth: int = 1
    margins: tuple[float, ...] = ()
    positions: int = 0
    trims: bool = False


class Evaluator(Protocol):
    def chances(self, positions: Positions) -> Floats:
        """[position, seat]: each seat's chance, without looking ahead."""


@dataclass(frozen=True, slots=True)
class Moves:
    """Every different way to play some rolls, in the order of the rolls.

    Move `m` plays roll `roll[m]` of seat `seat[m]`, leads to `after[m]` and leaves the seats `chances[m]`.
    """

    roll: Ints
    seat: Ints
    after: Positions
    chances: Floats

    @property
    def first(self) -> Ints:
        """[roll]: its first move."""
        return np.flatnonzero(np.diff(self.roll, prepend=-1))

    @property
    def own(self) -> Floats:
        """[move]: the chance of the seat that rolled."""
        return self.chances[np.arange(len(self.roll)), self.seat]

    @property
    def best(self) -> Ints:
        """[roll]: the move with the highest chance, and of equal ones the first."""
        own, first = self.own, self.first
        highest = np.flatnonzero(own == np.maximum.reduceat(own, first)[self.roll])
        return highest[np.searchsorted(highest, first)]


def rate_moves(evaluator: Evaluator, positions: Positions, dice: Ints, depth: int) -> Moves:
    """Rate the moves for one roll in each position. None of the positions may be won."""
    roll, after = every_move(positions, dice)
    return Moves(roll, positions.turn[roll], after, rate_positions(evaluator, after, depth))


def rate_rolls(evaluator: Evaluator, positions: Positions, depth: int) -> Floats:
    """[position, roll, seat]: the chances after the best move for each of the `different_rolls`."""
    moves = rate_moves(evaluator, *every_roll(positions), depth)
    return moves.chances[moves.best].reshape(len(positions), -1, moves.chances.shape[1])


def mean_over_rolls(by_roll: Floats, dice: int) -> Floats:
    """Of an array that is [position, roll, anything]."""
    _, ways = different_rolls(dice)
    return (by_roll * ways[:, None]).sum(1) / ways.sum()


def rate_positions(evaluator: Evaluator, positions: Positions, depth: int) -> Floats:
    """[position, seat]: the chances before the next roll, looking `depth` rolls ahead."""
    if depth == 0:
        return evaluator.chances(positions)
    chances, going = results(positions), np.flatnonzero(~positions.won)
    if len(going):
        by_roll = rate_rolls(evaluator, positions.take(going), depth - 1)
        chances[going] = mean_over_rolls(by_roll, positions.rules.dice)
    return chances


def deepen(evaluator: Evaluator, moves: Moves, search: Search) -> Moves:
    """Search the close moves further than `search.depth`. Each roll is searched by itself.

    A move that is left behind keeps its distance from the move that was then the best.
    """
    going = np.ones(len(moves.roll), bool)
    lines = _Lines(moves.after, np.arange(len(going)), np.ones(len(going)))
    rated = np.zeros(len(moves.first))
    for deeper, margin in enumerate(search.margins):
        leader = moves.best[moves.roll]
        going &= moves.own >= moves.own[leader] - margin
        for _ in range(1 if deeper else search.depth + 1):
            going = _with_a_rival(moves, going)
            if not going.any():
                return moves
            lines, dice, counts = _with_each_roll(lines.of(going))
            costs = np.bincount(lines.move, counts, len(going))
            going &= _fits(moves, costs, search.positions - rated, search.trims)
            going = _with_a_rival(moves, going)
            rated += np.bincount(moves.roll, costs * going)
            lines, found = _follow(evaluator, lines.of(going), dice[going[lines.move]], len(going))
        change = found - moves.chances
        change = np.where(going[:, None], change, change[leader] * going[leader, None])
        moves = replace(moves, chances=(moves.chances + change).clip(0, 1))
    return moves


def _with_a_rival(moves: Moves, going: Flags) -> Flags:
    return going & (np.bincount(moves.roll, going)[moves.roll] > 1)


def _fits(moves: Moves, costs: Ints, allowed: Floats, trims: bool) -> Flags:
    """[move]: whether its roll is `allowed` all its moves or, with `trims`, this one and those better."""
    totals = np.bincount(moves.roll, costs)
    if not trims:
        return (totals <= allowed)[moves.roll]
    best_first, so_far = np.lexsort((-moves.own, moves.roll)), np.empty_like(costs)
    so_far[best_first] = costs[best_first].cumsum()
    return so_far - (totals.cumsum() - totals)[moves.roll] <= allowed[moves.roll]


@dataclass(frozen=True, slots=True)
class _Lines:
    """The ends of lines of play. Line `n` began with `move[n]`, and the dice follow it with `odds[n]`."""

    positions: Positions
    move: Ints
    odds: Floats

    def take(self, rows: Ints) -> "_Lines":
        return _Lines(self.positions.take(rows), self.move[rows], self.odds[rows])

    def of(self, moves: Flags) -> "_Lines":
        return self.take(np.flatnonzero(moves[self.move]))


def _with_each_roll(lines: _Lines) -> tuple[_Lines, Ints, Ints]:
    """Each line once for each roll, with its dice and its number of moves. Rolls that pass count as one."""
    positions, dice = every_roll(lines.positions)
    _, ways = different_rolls(dice.shape[1])
    counts = move_counts(positions, dice)
    # A roll's dice are in rising order, so the first is a 6 only if all are.
    alike = ((counts == 0) & (dice[:, 0] != 6) | positions.won).reshape(-1, len(ways))
    merged = np.where(alike, (alike @ ways)[:, None] * (alike.cumsum(1) == 1), ways)
    odds = (lines.odds[:, None] * merged / ways.sum()).ravel()
    rows = np.flatnonzero(odds)
    return _Lines(positions, lines.move.repeat(len(ways)), odds).take(rows), dice[rows], counts[rows].clip(1)


def _follow(evaluator: Evaluator, lines: _Lines, dice: Ints, move_count: int) -> tuple[_Lines, Floats]:
    """Play the move that looks best in each line that is not over. Also returns each first move's chances."""
    positions, chances = lines.positions, results(lines.positions)
    going, rows = np.flatnonzero(~positions.won), np.arange(len(positions))
    if len(going):
        moves = rate_moves(evaluator, positions.take(going), dice[going], depth=0)
        best = moves.best
        chances[going], rows[going] = moves.chances[best], len(positions) + best
        positions = Positions.joined([positions, moves.after]).take(rows)
    sums = [np.bincount(lines.move, lines.odds * of_seat, move_count) for of_seat in chances.T]
    return replace(lines, positions=positions), np.column_stack(sums)
