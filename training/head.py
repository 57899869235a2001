"""The network's head, compiled forwards for self-play, and backwards."""

from typing import Any

import numpy as np
from numba import njit

from games.computers.master.heads import CONTEXTS, SeatHead, by_side
from games.computers.master.positions import Floats, Ints
from training.vectors import WIDTH, load, spread, store, where_positive, zeros

# Positions taken through a layer together, while its weights are in the processor's nearest cache.
_BLOCK = 16


def logits(head: SeatHead, pooled: Floats, contexts: Ints, teams: bool) -> Floats:
    """`head.logits`, faster. It overwrites `pooled`."""
    _through_layers(pooled, contexts, teams, head.contexts, head.own, head.shared, head.bias)
    return pooled @ head.last


def gradients(
    head: SeatHead, vectors: list[Floats], contexts: Ints, teams: bool, by_logits: Floats
) -> tuple[dict[str, Floats], Floats]:
    """The gradients of the head's fields and of its input. `vectors` is from `head.vectors`."""
    slopes = {name: np.empty_like(getattr(head, name)) for name in ("own", "shared", "bias")}
    slopes["last"] = by_logits.ravel() @ _rows(vectors[-1])
    by_vectors = by_logits[:, :, None] * head.last
    for layer in reversed(range(len(head.own))):
        before = vectors[layer]
        by_added = by_vectors * (vectors[layer + 1] > before)
        by_mean, members = by_side(by_added, teams, layer).sum(0), by_side(before, teams, layer)
        slopes["own"][layer] = _rows(before).T @ _rows(by_added)
        slopes["shared"][layer] = _rows(members.mean(0)).T @ _rows(by_mean)
        slopes["bias"][layer] = np.ones(len(_rows(by_mean)), np.float32) @ _rows(by_mean)
        by_vectors += by_added @ head.own[layer].T.copy()
        by_side(by_vectors, teams, layer)[:] += by_mean @ (head.shared[layer].T / len(members)).copy()
    slopes["contexts"] = np.eye(CONTEXTS, dtype=np.float32)[contexts].T @ by_vectors
    return slopes, by_vectors


def _rows(vectors: Floats) -> Floats:
    return vectors.reshape(-1, WIDTH)


@njit(inline="always")
def _times(rows: Floats, row: int, matrices: Floats, layer: int) -> tuple[Any, Any]:
    """This row and the next, times a layer's matrix. Two at once keep the processor's multipliers busy."""
    first, second = zeros(), zeros()
    for unit in range(WIDTH):
        weights = load(matrices, layer * WIDTH + unit)
        first += spread(rows, row * WIDTH + unit) * weights
        second += spread(rows, (row + 1) * WIDTH + unit) * weights
    return first, second


@njit(cache=True)
def _through_layers(
    vectors: Floats,
    contexts: Ints,
    teams: bool,
    by_context: Floats,
    own: Floats,
    shared: Floats,
    bias: Floats,
) -> None:
    seats, count, _ = vectors.shape
    block, means = np.zeros((seats, _BLOCK, WIDTH), np.float32), np.empty((2, WIDTH), np.float32)
    for start in range(0, count, _BLOCK):
        size = min(_BLOCK, count - start)
        for seat in range(seats):
            for at in range(size):
                added = load(by_context, seat * CONTEXTS + contexts[start + at])
                store(block, seat * _BLOCK + at, load(vectors, seat * count + start + at) + added)
        for layer in range(len(own)):
            sides = 2 if teams and layer == 0 else 1
            share = np.full(1, sides / seats, np.float32)
            for at in range(0, size, 2):
                for side in range(sides):
                    one, two = zeros(), zeros()
                    for seat in range(side, seats, sides):
                        one += load(block, seat * _BLOCK + at)
                        two += load(block, seat * _BLOCK + at + 1)
                    store(means, 0, one * spread(share, 0))
                    store(means, 1, two * spread(share, 0))
                    of_side, of_next = _times(means, 0, shared, layer)
                    for seat in range(side, seats, sides):
                        row = seat * _BLOCK + at
                        one, two = _times(block, row, own, layer)
                        one, two = one + of_side + load(bias, layer), two + of_next + load(bias, layer)
                        store(block, row, load(block, row) + where_positive(one, one))
                        store(block, row + 1, load(block, row + 1) + where_positive(two, two))
        for seat in range(seats):
            for at in range(size):
                store(vectors, seat * count + start + at, load(block, seat * _BLOCK + at))
