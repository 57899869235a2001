"""Games of the network against itself, and the targets that they give: TD(λ) without the dice's noise."""

import numpy as np
from numba import njit

from games.computers.master.network import Floats, softmax
from games.computers.master.positions import Flags, Ints, Positions, every_face, every_move
from games.engine.state import State
from training import pairs
from training.learner import Learner

GAMES = 256
ROLLS = 64
# The share of moves made at random, so that the network knows the positions of weaker players too.
EXPLORE = 0.1


class SelfPlay:
    """GAMES games side by side. One that ends starts again."""

    def __init__(self, learner: Learner, opening: State, rng: np.random.Generator) -> None:
        self._learner = learner
        self._rng = rng
        self._opening = Positions.of([opening])
        self._games = self._opening.take(np.zeros(GAMES, int))

    def play(self, trace: float) -> tuple[Positions, Floats]:
        """Play ROLLS rolls in each game. Returns the positions met, and targets for `Learner.fit`.

        A target is the mean over all six faces of the best move's chances, plus `trace` (λ) times the
        error then found in the position that was really reached. Neither the die that fell nor a move
        made at random shifts it.
        """
        seats = self._learner.seats
        positions, *figures = zip(*(self._roll() for _ in range(ROLLS)), strict=True)
        targets, reached, going = map(np.array, figures)
        for roll in reversed(range(ROLLS - 1)):
            targets[roll] += trace * going[roll, :, None] * (targets[roll + 1] - reached[roll])
        met = Positions.joined(positions)
        order = (met.turn[:, None] + np.arange(seats)) % seats
        return met, np.take_along_axis(targets.reshape(-1, seats), order, 1)

    def _roll(self) -> tuple[Positions, Floats, Floats, Flags]:
        learner, network, games = self._learner, self._learner.network, self._games
        roll, _, after = every_move(*every_face(games))
        first = np.searchsorted(roll, np.arange(6 * GAMES + 1))
        pooled = pairs.pool_after_moves(
            network.pairs,
            network.seat_bias,
            learner.offsets,
            pairs.flat(games),
            pairs.flat(after),
            after.turn,
            first,
        )
        in_order = softmax(network.layers(pooled, learner.contexts(after))[-1].T.copy())
        draws = self._rng.random((GAMES, 3))
        expected, reached, played = _back_up(games.turn, after.turn, after.won, first, in_order, draws)
        going = ~after.won[played]
        self._games = Positions.joined([after, self._opening]).take(np.where(going, played, len(after)))
        return games, expected, reached, going


@njit(cache=True)
def _back_up(
    turn: Ints, turn_after: Ints, won: Flags, first: Ints, in_order: Floats, draws: Floats
) -> tuple[Floats, Floats, Ints]:
    """For each game: the mean chances after the best moves, those after the move played, and that move."""
    seats = len(in_order)
    chances = np.empty((len(won), seats), np.float32)
    for move in range(len(won)):
        seat = turn_after[move]
        for offset in range(seats):
            chances[move, seat] = (offset == 0) if won[move] else in_order[offset, move]
            seat = seat + 1 if seat + 1 < seats else 0
    expected = np.zeros((len(turn), seats), np.float32)
    played = np.empty(len(turn), np.int64)
    for game in range(len(turn)):
        mover = turn[game]
        for face in range(6):
            start, stop = first[6 * game + face], first[6 * game + face + 1]
            best = start
            for move in range(start + 1, stop):
                if chances[move, mover] > chances[best, mover]:
                    best = move
            for seat in range(seats):
                expected[game, seat] += chances[best, seat] / 6
            if face == int(6 * draws[game, 0]):
                at_random = start + int((stop - start) * draws[game, 2])
                played[game] = at_random if draws[game, 1] < EXPLORE else best
    return expected, chances[played], played
