"""The network's pair layer, compiled, forwards and backwards.

`games[game]` holds all the tokens of a position in one row, and `turn[game]` is its seat in turn.
"""

import numpy as np
from numba import njit

from games.computers.master.network import SPOTS, Floats
from games.computers.master.positions import Ints, Positions
from games.engine.board import YARD

_ZERO = np.float32(0)


def flat(positions: Positions) -> Ints:
    return positions.tokens.reshape(len(positions), -1)


@njit(inline="always")
def _row(offset: int, progress: int, other_progress: int) -> np.uint64:
    return np.uint64(offset + (progress - YARD) * SPOTS + other_progress - YARD)


@njit(cache=True, fastmath=True)
def token_sums(pairs: Floats, offsets: Ints, games: Ints) -> Floats:
    """[game, token, unit]: the sum of each token's pair vectors. `offsets` is by token, not by seat."""
    size, width = len(offsets), pairs.shape[1]
    sums = np.zeros((len(games), size, width), np.float32)
    for game in range(len(games)):
        for token in range(size):
            at = games[game, token]
            for other in range(0, size, 2):
                one = _row(offsets[token, other], at, games[game, other])
                two = _row(offsets[token, other + 1], at, games[game, other + 1])
                for unit in range(width):
                    sums[game, token, unit] += pairs[one, unit] + pairs[two, unit]
    return sums


@njit(cache=True, fastmath=True)
def pool(sums: Floats, seat_bias: Floats, turn: Ints) -> Floats:
    """The input of the dense layers."""
    count, size, width = sums.shape
    seats = len(seat_bias)
    tokens = size // seats
    pooled = np.zeros((count, seats, width), np.float32)
    for game in range(count):
        for seat in range(seats):
            order = (seat - turn[game]) % seats
            for token in range(seat * tokens, (seat + 1) * tokens):
                for unit in range(width):
                    pooled[game, order, unit] += max(sums[game, token, unit] + seat_bias[order, unit], _ZERO)
    return pooled.reshape(count, -1)


@njit(cache=True, fastmath=True)
def pool_after_moves(
    pairs: Floats, seat_bias: Floats, offsets: Ints, games: Ints, after: Ints, turn: Ints, first: Ints
) -> Floats:
    """`pool` after every move of every face, looking up only the pairs that each move changed.

    `turn` belongs to `after`, in which the moves of `games[game]` begin at row `first[6 * game]`.
    """
    size, width = len(offsets), pairs.shape[1]
    seats = len(seat_bias)
    tokens = size // seats
    before = token_sums(pairs, offsets, games)
    pooled = np.zeros((len(after), seats, width), np.float32)
    sums = np.empty(width, np.float32)
    changed = np.empty(size, np.uint64)
    for game in range(len(games)):
        for move in range(first[6 * game], first[6 * game + 6]):
            changes = 0
            for token in range(size):
                if after[move, token] != games[game, token]:
                    changed[changes] = token
                    changes += 1
            for seat in range(seats):
                order = (seat - turn[move]) % seats
                for token in range(seat * tokens, (seat + 1) * tokens):
                    at = after[move, token]
                    stayed = at == games[game, token]
                    if stayed and changes == 1:
                        other = changed[0]
                        new = _row(offsets[token, other], at, after[move, other])
                        old = _row(offsets[token, other], at, games[game, other])
                        for unit in range(width):
                            total = before[game, token, unit] + pairs[new, unit] - pairs[old, unit]
                            pooled[move, order, unit] += max(total + seat_bias[order, unit], _ZERO)
                        continue
                    if stayed:
                        for unit in range(width):
                            sums[unit] = before[game, token, unit] + seat_bias[order, unit]
                        for change in range(changes):
                            other = changed[change]
                            new = _row(offsets[token, other], at, after[move, other])
                            old = _row(offsets[token, other], at, games[game, other])
                            for unit in range(width):
                                sums[unit] += pairs[new, unit] - pairs[old, unit]
                    else:
                        for unit in range(width):
                            sums[unit] = seat_bias[order, unit]
                        for left in range(0, size, 2):
                            one = _row(offsets[token, left], at, after[move, left])
                            two = _row(offsets[token, left + 1], at, after[move, left + 1])
                            for unit in range(width):
                                sums[unit] += pairs[one, unit] + pairs[two, unit]
                    for unit in range(width):
                        pooled[move, order, unit] += max(sums[unit], _ZERO)
    return pooled.reshape(len(after), -1)


@njit(cache=True, fastmath=True)
def pool_gradients(
    rows: int, seat_bias: Floats, offsets: Ints, games: Ints, turn: Ints, sums: Floats, by_pooled: Floats
) -> tuple[Floats, Floats]:
    """The gradients of a pair table of `rows` rows and of `seat_bias`, given that of `pool`'s result."""
    count, size, width = sums.shape
    seats = len(seat_bias)
    by_seat = by_pooled.reshape(count, seats, width)
    by_pairs = np.zeros((rows, width), np.float32)
    by_bias = np.zeros_like(seat_bias)
    by_sum = np.empty(width, np.float32)
    for game in range(count):
        for token in range(size):
            order = (token // (size // seats) - turn[game]) % seats
            for unit in range(width):
                active = sums[game, token, unit] + seat_bias[order, unit] > 0
                by_sum[unit] = by_seat[game, order, unit] * np.float32(active)
                by_bias[order, unit] += by_sum[unit]
            for other in range(size):
                row = _row(offsets[token, other], games[game, token], games[game, other])
                for unit in range(width):
                    by_pairs[row, unit] += by_sum[unit]
    return by_pairs, by_bias
