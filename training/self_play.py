"""Games of the network against itself, and the targets that they give: TD(λ) without the dice's noise."""

import numpy as np
from numba import njit

from games.computers.master.network import Floats, softmax
from games.computers.master.positions import Ints
from games.engine.state import State
from training import pairs
from training.learner import Learner
from training.simulator import TURN, expand, pack

GAMES = 256
ROLLS = 64
# The share of moves made at random, so that the network knows the positions of weaker players too.
EXPLORE = 0.1


class SelfPlay:
    """GAMES games side by side. One that ends starts again."""

    def __init__(self, learner: Learner, opening: State, rng: np.random.Generator) -> None:
        self._learner = learner
        self._rng = rng
        self._size = (len(opening.tokens), len(opening.tokens[0]), opening.rules.blockades)
        self._opening = pack([opening])
        self._games = self._opening.repeat(GAMES, 0)

    def play(self, trace: float) -> tuple[Ints, Floats]:
        """Play ROLLS rolls in each game. Returns the positions met, and targets for `Learner.fit`.

        A target is the mean over all six faces of the best move's chances, plus `trace` (λ) times the
        error then found in the position that was really reached. Neither the die that fell nor a move
        made at random shifts it.
        """
        seats = self._learner.seats
        met, targets, reached, going = map(np.array, zip(*(self._roll() for _ in range(ROLLS)), strict=True))
        for roll in reversed(range(ROLLS - 1)):
            targets[roll] += trace * going[roll, :, None] * (targets[roll + 1] - reached[roll])
        met = met.reshape(ROLLS * GAMES, -1)
        order = (met[:, TURN, None] + np.arange(seats)) % seats
        return met, np.take_along_axis(targets.reshape(-1, seats), order, 1)

    def _roll(self) -> tuple[Ints, Floats, Floats, Ints]:
        learner, network, games = self._learner, self._learner.network, self._games
        after, _, won, first = expand(games, *self._size)
        pooled = pairs.pool_after_moves(
            network.pairs, network.seat_bias, learner.offsets, games, after, first
        )
        in_order = softmax(network.layers(pooled, learner.contexts(after))[-1].T.copy())
        expected, reached, played = _back_up(games, after, won, first, in_order, self._rng.random((GAMES, 3)))
        self._games = np.where(won[played, None], self._opening, after[played])
        return games, expected, reached, 1 - won[played]


@njit(cache=True)
def _back_up(
    games: Ints, after: Ints, won: Ints, first: Ints, in_order: Floats, luck: Floats
) -> tuple[Floats, Floats, Ints]:
    """For each game: the mean chances after the best moves, those after the move played, and that move."""
    seats = len(in_order)
    chances = np.empty((len(after), seats), np.float32)
    for move in range(len(after)):
        seat = after[move, TURN]
        for place in range(seats):
            chances[move, seat] = (place == 0) if won[move] else in_order[place, move]
            seat = seat + 1 if seat + 1 < seats else 0
    expected = np.zeros((len(games), seats), np.float32)
    played = np.empty(len(games), np.int64)
    for game in range(len(games)):
        mover = games[game, TURN]
        for face in range(6):
            start, stop = first[6 * game + face], first[6 * game + face + 1]
            best = start
            for move in range(start + 1, stop):
                if chances[move, mover] > chances[best, mover]:
                    best = move
            for seat in range(seats):
                expected[game, seat] += chances[best, seat] / 6
            if face == int(6 * luck[game, 0]):
                at_random = start + int((stop - start) * luck[game, 2])
                played[game] = at_random if luck[game, 1] < EXPLORE else best
    return expected, chances[played], played
