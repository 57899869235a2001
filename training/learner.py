"""A network being fitted: its first values, its gradients and Adam."""

import itertools
from dataclasses import fields

import numpy as np
from numba import njit

from games.computers.master.network import SPOTS, Floats, Network, context, pair_offsets, softmax
from games.computers.master.positions import Ints, Positions
from games.engine.board import HOME, LAST_ON_TRACK, TRACK_SQUARES, YARD, is_exposed, square
from training import pairs

WIDTH = 32
FIRST = 96
SECOND = 32

_MOMENTUM = 0.9
_SQUARE_MOMENTUM = 0.995
# A single pair is seen seldom, so it learns more slowly than the groups that it belongs to.
_PAIR_RATE = 0.3


class Learner:
    """Each row of the pair table moves by a step of its own, and by one for each of its `_groups`."""

    def __init__(self, network: Network, tokens: int) -> None:
        self.network = network
        self.seats = len(network.seat_bias)
        self.offsets = pair_offsets(self.seats).repeat(tokens, 0).repeat(tokens, 1)
        self._groups = _groups(self.seats)
        self._group_steps = np.zeros((self._groups.max() + 1, network.pairs.shape[1]), np.float32)
        self._arrays = {field.name: getattr(network, field.name) for field in fields(network)}
        self._arrays["groups"] = self._group_steps
        self._moments = {name: np.zeros((2, array.size), np.float32) for name, array in self._arrays.items()}
        self._steps = 0

    def contexts(self, positions: Positions) -> Ints:
        return context(self.seats, positions.turn, positions.sixes)

    def gradients(self, positions: Positions, targets: Floats) -> dict[str, Floats]:
        """Of the mean cross-entropy. `targets[game]` is in playing order from the seat in turn."""
        network, contexts = self.network, self.contexts(positions)
        games, turn = pairs.flat(positions), positions.turn
        sums = pairs.token_sums(network.pairs, self.offsets, games)
        pooled = pairs.pool(sums, network.seat_bias, turn)
        first, second, logits = network.layers(pooled, contexts)
        by_logits = (softmax(logits.T.copy()).T - targets) / np.float32(len(games))
        by_second = by_logits @ network.last.T * (second > 0)
        by_first = by_second @ network.second.T * (first > 0)
        by_pairs, by_seat_bias = pairs.pool_gradients(
            len(network.pairs), network.seat_bias, self.offsets, games, turn, sums, by_first @ network.first.T
        )
        return {
            "pairs": by_pairs,
            "seat_bias": by_seat_bias,
            "first": pooled.T @ by_first,
            "contexts": np.eye(len(network.contexts), dtype=np.float32)[:, contexts] @ by_first,
            "second": first.T @ by_second,
            "second_bias": by_second.sum(0),
            "last": second.T @ by_logits,
            "last_bias": by_logits.sum(0),
        }

    def fit(self, positions: Positions, targets: Floats, rate: float) -> None:
        """Take one step towards the targets."""
        gradients = self.gradients(positions, targets)
        gradients["groups"] = _gather(gradients["pairs"], self._groups, len(self._group_steps))
        self._steps += 1
        rate *= (1 - _SQUARE_MOMENTUM**self._steps) ** 0.5 / (1 - _MOMENTUM**self._steps)
        self._group_steps[:] = 0
        for name, array in self._arrays.items():
            own_rate = np.float32(rate * _PAIR_RATE if name == "pairs" else rate)
            mean, square_mean = self._moments[name]
            _adam(array.reshape(-1), gradients[name].reshape(-1), mean, square_mean, own_rate)
        self._group_steps[0] = 0
        _spread(self._group_steps, self._groups, self.network.pairs)


def untrained(seats: int, tokens: int, rng: np.random.Generator) -> Network:
    def noise(rows: int, columns: int, scale: float) -> Floats:
        return rng.normal(0, scale, (rows, columns)).astype(np.float32)

    # Each unit starts as a ramp over its token's own progress.
    progress = np.linspace(-1, 1, SPOTS, dtype=np.float32)[:, None]
    ramps = (progress * noise(1, WIDTH, 0.5) + noise(1, WIDTH, 0.2) + 0.1) / (seats * tokens)
    return Network(
        pairs=np.tile(ramps.repeat(SPOTS, 0), (2 if seats == 2 else 4, 1)),
        seat_bias=noise(seats, WIDTH, 0.05),
        first=noise(seats * WIDTH, FIRST, (2 / (seats * WIDTH * tokens)) ** 0.5),
        contexts=np.zeros((9 if seats == 3 else 3, FIRST), np.float32),
        second=noise(FIRST, SECOND, (2 / FIRST) ** 0.5),
        second_bias=np.zeros(SECOND, np.float32),
        last=noise(SECOND, seats, 0.02),
        last_bias=np.zeros(seats, np.float32),
    )


def _groups(seats: int) -> Ints:
    """[row, 3]: the pairs that learn together, by one token's progress, by the other's, and by the gap.

    Group 0 stands for none, and never moves.
    """
    numbers: dict[object, int] = {None: 0}
    spots = range(YARD, HOME + 1)
    rows = []
    for corner, own, other in itertools.product((0, 2) if seats == 2 else range(4), spots, spots):
        itself = corner == 0 and own == other
        keys: list[object]
        keys = [("own", own), None, None] if itself else [None, ("other", corner, other), None]
        here, there = square(0, own), square(corner, other)
        if here is not None and there is not None and not itself:
            lead = (here - there + TRACK_SQUARES // 2) % TRACK_SQUARES - TRACK_SQUARES // 2
            # The one behind is no threat if it turns into its column first.
            reachable = (other + lead if lead > 0 else own - lead) <= LAST_ON_TRACK
            keys[0] = ("stake", corner == 0, own, np.sign(lead), abs(lead) <= 6, reachable)
            keys[2] = ("gap", corner == 0, lead, reachable, is_exposed(own), is_exposed(other))
        rows.append([numbers.setdefault(key, len(numbers)) for key in keys])
    return np.array(rows, np.uint32)


@njit(cache=True, fastmath=True, error_model="numpy")
def _adam(values: Floats, gradient: Floats, mean: Floats, square_mean: Floats, rate: np.float32) -> None:
    # The tiny terms keep the moments of unseen pairs from decaying into denormals, which are very slow.
    for i in range(len(values)):
        mean[i] += np.float32(1 - _MOMENTUM) * (gradient[i] + np.float32(1e-20) - mean[i])
        square_mean[i] += np.float32(1 - _SQUARE_MOMENTUM) * (
            gradient[i] ** 2 + np.float32(1e-20) - square_mean[i]
        )
        values[i] -= rate * mean[i] / (np.sqrt(square_mean[i]) + np.float32(1e-8))


@njit(cache=True, fastmath=True)
def _gather(by_pairs: Floats, groups: Ints, count: int) -> Floats:
    by_groups = np.zeros((count, by_pairs.shape[1]), np.float32)
    for row in range(len(groups)):
        for kind in range(groups.shape[1]):
            group = groups[row, kind]
            for unit in range(by_pairs.shape[1]):
                by_groups[group, unit] += by_pairs[row, unit]
    return by_groups


@njit(cache=True, fastmath=True)
def _spread(steps: Floats, groups: Ints, table: Floats) -> None:
    for row in range(len(groups)):
        one, two, three = groups[row, 0], groups[row, 1], groups[row, 2]
        for unit in range(table.shape[1]):
            table[row, unit] += steps[one, unit] + steps[two, unit] + steps[three, unit]
