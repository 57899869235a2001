"""A general network being fitted: its gradients and its steps."""

from dataclasses import dataclass

import numpy as np
from numba import njit

from games.computers.master.general import LAYERS, General, inputs
from games.computers.master.heads import SeatHead, context
from games.computers.master.network import Network, chances_from, playing_order, ways_to_sit
from games.computers.master.positions import Floats, Ints, Positions
from games.engine.rules import Rules
from training import head, pairs
from training.vectors import WIDTH

# A batch is made of stretches of this many rolls. A choice turns on the differences between positions
# that are alike, so the error that a whole stretch shares counts for less.
STRETCH = 8
SHARED_ERROR = 0.35

_MOMENTUM = 0.9
_SQUARE_MOMENTUM = 0.995
# As shares of the learning rate. One row is seen seldom, and several options share each step.
_GROUP_RATE = 0.7
_LAST_RATE = 0.3
_ROW_RATE = 0.15
_OPTION_RATE = 0.3
_MATRIX_RATE = 0.3
_DECAY = 0.04


@dataclass(frozen=True, slots=True)
class _Table:
    """The rows and groups that one kind of pair table uses, and which of those make each of its rows."""

    rows: Ints
    groups: Ints
    parts: Ints


class Learner:
    """Each step is on positions under one set of rules, and changes the shares of the inputs that hold."""

    def __init__(self, general: General) -> None:
        self.general = general
        shapes = {"rows": general.rows.shape, "groups": general.groups.shape[1:]}
        shapes |= {name: shares.shape[1:] for name, shares in general.layers.items()}
        self._means = {name: np.zeros(shape, np.float32) for name, shape in shapes.items()}
        self._squares = {name: np.zeros(shape, np.float32) for name, shape in shapes.items()}
        self._tables: dict[object, _Table] = {}

    def network(self, rules: Rules, seats: int, tokens: int) -> Network:
        """`General.network`, faster."""
        general, table, holding = self.general, self._table(rules, seats), inputs(rules, seats, tokens)
        groups = pairs.gather(general.groups, table.groups[:, None] + holding * len(general.group_keys))
        vectors = np.concatenate([general.rows.take(table.rows, 0), groups])
        return general.with_pairs(pairs.gather(vectors, table.parts), holding, seats)

    def fit(self, positions: Positions, targets: Floats, rate: float) -> float:
        """Take one step towards the chances `targets[position, seat]`. Returns the mean square error."""
        general, rules, (_, seats, tokens) = self.general, positions.rules, positions.tokens.shape
        table, holding = self._table(rules, seats), inputs(rules, seats, tokens)
        slopes, error = gradients(self.network(rules, seats, tokens), positions, targets)
        by_vectors = pairs.scatter(slopes["pairs"], table.parts, len(table.rows) + len(table.groups))
        by_rows, by_groups = np.split(by_vectors, [len(table.rows)])
        self._step("rows", general.rows[None], holding[:1], table.rows, by_rows, rate * _ROW_RATE)
        self._step("groups", general.groups, holding, table.groups, by_groups, rate * _GROUP_RATE)
        for name in LAYERS:
            slope = slopes[name].reshape(-1, WIDTH)
            is_matrix = name in ("own", "shared")
            self._step(
                name,
                general.layers[name],
                holding,
                np.arange(len(slope)),
                slope,
                rate * (_LAST_RATE if name == "last" else 1),
                is_matrix,
            )
            if is_matrix:
                general.layers[name][0] -= np.float32(rate * _MATRIX_RATE * WIDTH**0.5) * _orthogonal(
                    self._means[name]
                )
        return error

    def _step(
        self,
        name: str,
        shares: Floats,
        holding: Ints,
        rows: Ints,
        slope: Floats,
        rate: float,
        options_only: bool = False,
    ) -> None:
        width = slope.shape[1]
        _adam(
            shares.reshape(len(shares), -1, width),
            holding,
            rows,
            slope,
            self._means[name].reshape(-1, width),
            self._squares[name].reshape(-1, width),
            np.float32(0 if options_only else rate),
            np.float32(rate * _OPTION_RATE),
            np.float32(1 - rate * _DECAY),
        )

    def _table(self, rules: Rules, seats: int) -> _Table:
        key = (ways_to_sit(seats), rules.safe, rules.capture_first, rules.teams)
        if key not in self._tables:
            rows, groups = (np.unique(n, return_inverse=True) for n in self.general.numbers(rules, seats))
            parts = np.column_stack([rows[1], groups[1].reshape(len(rows[1]), -1) + len(rows[0])])
            self._tables[key] = _Table(rows[0], groups[0], parts.astype(np.int32))
        return self._tables[key]


def gradients(network: Network, positions: Positions, targets: Floats) -> tuple[dict[str, Floats], float]:
    """The gradients of the mean cross-entropy, and the mean square error.

    Whether seats play to win, in teams or for places, a logit's slope is in step with its chance's error.
    """
    games, turn, contexts = pairs.flat(positions), positions.turn, context(positions)
    layout = pairs.layout(network, positions.tokens.shape[2])
    pooled, sums = pairs.pool(network.pairs, network.seat_bias, *layout, games, turn)
    assert isinstance(network.head, SeatHead)
    vectors = network.head.vectors(pooled, contexts, positions.rules.teams)
    errors = chances_from(vectors[-1] @ network.head.last, positions) - targets
    stretches = errors.reshape(-1, STRETCH, errors.shape[1])
    weighted = (stretches - np.float32(1 - SHARED_ERROR) * stretches.mean(1, keepdims=True)).reshape(
        errors.shape
    )
    by_logits = weighted[np.arange(len(games)), playing_order(positions)] / np.float32(len(games))
    slopes, by_pooled = head.gradients(network.head, vectors, contexts, positions.rules.teams, by_logits)
    slopes["pairs"], slopes["seat_bias"] = pairs.pool_gradients(
        len(network.pairs), *layout, games, turn, sums, by_pooled
    )
    return slopes, float(np.square(errors).mean())


def _orthogonal(matrices: Floats) -> Floats:
    """Each with its singular values brought near 1 by Newton-Schulz steps, as in the Muon optimiser."""
    matrices = matrices / (np.linalg.norm(matrices, axis=(1, 2), keepdims=True) + np.float32(1e-12))
    for _ in range(5):
        squares = matrices @ matrices.mT
        matrices = 3.4445 * matrices + (2.0315 * squares @ squares - 4.775 * squares) @ matrices
    return matrices


@njit(cache=True, fastmath=True, error_model="numpy")
def _adam(
    shares: Floats,
    holding: Ints,
    rows: Ints,
    slope: Floats,
    means: Floats,
    squares: Floats,
    rate: np.float32,
    option_rate: np.float32,
    kept: np.float32,
) -> None:
    """Adam for the first input. The others take no momentum, which comes from steps under other rules."""
    width = slope.shape[1]
    step = np.empty(width, np.float32)
    for number in range(len(rows)):
        row = np.uint64(rows[number])
        for unit in range(width):
            # The tiny terms keep the moments of unseen pairs from becoming denormals, which are very slow.
            given = slope[number, unit] + np.float32(1e-20)
            mean = means[row, unit] + np.float32(1 - _MOMENTUM) * (given - means[row, unit])
            square = squares[row, unit]
            square += np.float32(1 - _SQUARE_MOMENTUM) * (given * given + np.float32(1e-20) - square)
            means[row, unit], squares[row, unit] = mean, square
            scale = np.float32(1) / (np.sqrt(square) + np.float32(1e-8))
            shares[0, row, unit] = kept * shares[0, row, unit] - rate * mean * scale
            step[unit] = option_rate * given * scale
        for index in range(1, len(holding)):
            option = np.uint64(holding[index])
            for unit in range(width):
                shares[option, row, unit] = kept * shares[option, row, unit] - step[unit]
