"""Looking ahead: average over the six faces, with each seat taking the move that is best for itself."""

from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from games.computers.master.files import shipped
from games.computers.master.network import Network, results
from games.computers.master.positions import (
    PASS,
    Flags,
    Floats,
    Ints,
    Positions,
    choices,
    every_face,
    every_move,
)
from games.engine.state import State
from games.engine.turns import FACES

# Every move is searched this many rolls beyond the one being played.
DEPTH = 1


@dataclass(frozen=True, slots=True)
class Search:
    """How much further close moves are searched.

    For each of `margins` in turn, the moves within it of the best go one roll deeper, unless the positions
    rated for their roll would then number more than `positions`.
    """

    margins: tuple[float, ...] = ()
    positions: int = 0


# A released version's search never changes, since that would change its moves and its grades.
SEARCHES = {1: Search(), 2: Search(margins=(0.012, 0.005, 0.003, 0.002), positions=1600)}


class Evaluator(Protocol):
    def chances(self, positions: Positions) -> Floats:
        """[position, seat]: each seat's chance, without looking ahead."""


@dataclass(frozen=True, slots=True)
class Moves:
    """Every different way to settle some rolls, ordered by roll and then by token.

    Move `m` settles roll `roll[m]` of seat `seat[m]` with `token[m]`, or PASS, which leads to `after[m]` and
    leaves the seats `chances[m]`. Roll `r` has the moves from `first[r]` on.
    """

    roll: Ints
    seat: Ints
    token: Ints
    after: Positions
    chances: Floats
    first: Ints

    @property
    def own(self) -> Floats:
        """[move]: the chance of the seat that rolled."""
        return self.chances[np.arange(len(self.roll)), self.seat]

    @property
    def best(self) -> Ints:
        """[roll]: the move with the highest chance, and of equal ones the first."""
        own = np.full((len(self.first), self.after.tokens.shape[2]), -1.0)
        own[self.roll, np.arange(len(self.roll)) - self.first[self.roll]] = self.own
        return self.first + own.argmax(1)


def rate_moves(evaluator: Evaluator, positions: Positions, dice: Ints, depth: int = DEPTH) -> Moves:
    """Rate the moves for one die in each position. None of the positions may be won."""
    roll, token, after = every_move(positions, dice)
    first = np.flatnonzero(np.diff(roll, prepend=-1))
    return Moves(roll, positions.turn[roll], token, after, rate_positions(evaluator, after, depth), first)


def rate_faces(evaluator: Evaluator, positions: Positions, depth: int = DEPTH) -> Moves:
    """Rate all six faces of each position: roll `6 * position + die - 1`."""
    return rate_moves(evaluator, *every_face(positions), depth)


def rate_positions(evaluator: Evaluator, positions: Positions, depth: int = DEPTH) -> Floats:
    """[position, seat]: the chances before the next roll, looking `depth` rolls ahead."""
    if depth == 0:
        return evaluator.chances(positions)
    chances, going = results(positions), np.flatnonzero(~positions.won)
    if len(going):
        moves = rate_faces(evaluator, positions.take(going), depth - 1)
        chances[going] = moves.chances[moves.best].reshape(len(going), len(FACES), -1).mean(1)
    return chances


def deepen(evaluator: Evaluator, moves: Moves, search: Search, rolls: Ints | None = None) -> Moves:
    """Search the close moves of `rolls`, by default all, further than DEPTH. Each roll is searched by itself.

    A move that is left behind keeps its distance from the move that was then the best.
    """
    going = np.isin(moves.roll, moves.roll if rolls is None else rolls)
    lines = _Lines(moves.after, np.arange(len(going)), np.ones(len(going)))
    rated = np.zeros(len(moves.first))
    for deeper, margin in enumerate(search.margins):
        leader = moves.best[moves.roll]
        going &= moves.own >= moves.own[leader] - margin
        going &= np.bincount(moves.roll, going)[moves.roll] > 1
        for _ in range(1 if deeper else DEPTH + 1):
            if not going.any():
                return moves
            lines, dice = _with_each_face(lines.of(going))
            counts = choices(lines.positions, dice).sum(1).clip(1)
            rated += np.bincount(moves.roll[lines.move], counts, len(rated))
            going &= rated[moves.roll] <= search.positions
            lines, found = _follow(evaluator, lines.of(going), dice[going[lines.move]], len(going))
        change = found - moves.chances
        change = np.where(going[:, None], change, change[leader] * going[leader, None])
        moves = replace(moves, chances=(moves.chances + change).clip(0, 1))
    return moves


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


def _with_each_face(lines: _Lines) -> tuple[_Lines, Ints]:
    """Each line once for each face, and the dice. Faces that lead to the same position count as one."""
    positions, dice = every_face(lines.positions)
    passed = (dice != 6) & ~choices(positions, dice).any(1)
    alike = (passed | positions.won).reshape(-1, len(FACES))
    faces = np.where(alike, alike.sum(1, keepdims=True) * (alike.cumsum(1) == 1), 1)
    odds = (lines.odds[:, None] * faces / len(FACES)).ravel()
    rows = np.flatnonzero(odds)
    return _Lines(positions, lines.move.repeat(len(FACES)), odds).take(rows), dice[rows]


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


def network_for(state: State, version: int) -> Network:
    return shipped(version, state.rules, len(state.tokens), len(state.tokens[0]))


def move_chances(state: State, die: int, version: int, depth: int | None = None) -> dict[int, float]:
    """The mover's chance after each of the engine's `choices`.

    With a `depth`, every move is searched just that far, and not as the version searches.
    """
    network = network_for(state, version)
    moves = rate_moves(network, Positions.of([state]), np.array([die]), DEPTH if depth is None else depth)
    if depth is None:
        moves = deepen(network, moves, SEARCHES[version])
    rated = zip(moves.token.tolist(), moves.own.tolist(), strict=True)
    return {token: chance for token, chance in rated if token != PASS}
