"""Looking ahead: average over the six faces, with each seat taking the move that is best for itself."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from games.computers.master.network import Floats, Network, shipped
from games.computers.master.positions import PASS, Ints, Positions, every_face, every_move
from games.engine.state import State
from games.engine.turns import FACES

# Rolls looked at beyond the one being played.
DEPTH = 1


class Evaluator(Protocol):
    def chances(self, positions: Positions) -> Floats:
        """[position, seat]: each seat's chance to win, without looking ahead."""


@dataclass(frozen=True, slots=True)
class Moves:
    """Every different way to settle some rolls, ordered by roll and then by token.

    Move `m` settles roll `roll[m]` with `token[m]`, or PASS, and leaves the seats `chances[m]`.
    Roll `r` has the moves from `first[r]` on, of which `best[r]` is the master's.
    """

    roll: Ints
    token: Ints
    chances: Floats
    first: Ints
    best: Ints


def rate_moves(evaluator: Evaluator, positions: Positions, dice: Ints, depth: int = DEPTH) -> Moves:
    """Rate the moves for one die in each position. None of the positions may be won."""
    roll, token, after = every_move(positions, dice)
    chances = rate_positions(evaluator, after, depth)

    first = np.flatnonzero(np.diff(roll, prepend=-1))
    own = np.full((len(positions), positions.tokens.shape[2]), -1.0)
    own[roll, np.arange(len(roll)) - first[roll]] = chances[np.arange(len(roll)), positions.turn[roll]]
    return Moves(roll, token, chances, first, first + own.argmax(1))


def rate_faces(evaluator: Evaluator, positions: Positions, depth: int = DEPTH) -> Moves:
    """Rate all six faces of each position: roll `6 * position + die - 1`."""
    return rate_moves(evaluator, *every_face(positions), depth)


def rate_positions(evaluator: Evaluator, positions: Positions, depth: int = DEPTH) -> Floats:
    """[position, seat]: the chances before the next roll, looking `depth` rolls ahead."""
    if depth == 0:
        return evaluator.chances(positions)
    chances = np.eye(positions.tokens.shape[1])[positions.turn]
    going = np.flatnonzero(~positions.won)
    if len(going):
        moves = rate_faces(evaluator, positions.take(going), depth - 1)
        chances[going] = moves.chances[moves.best].reshape(len(going), len(FACES), -1).mean(1)
    return chances


def network_for(state: State, version: int) -> Network:
    return shipped(version, state.rules, len(state.tokens), len(state.tokens[0]))


def move_chances(state: State, die: int, version: int, depth: int | None = None) -> dict[int, float]:
    """The mover's chance to win after each of the engine's `choices`."""
    moves = rate_moves(
        network_for(state, version), Positions.of([state]), np.array([die]), DEPTH if depth is None else depth
    )
    rated = zip(moves.token.tolist(), moves.chances[:, state.turn].tolist(), strict=True)
    return {token: chance for token, chance in rated if token != PASS}
