"""The network's pair layer, compiled, forwards and backwards.

`games[game]` holds the spots of all the tokens of a position in one row, and `turn[game]` is its seat in
turn. Token `one` looks at token `two` in row `offsets[one, two] + spots * its spot + the other's spot`.
"""

from typing import Any

import numpy as np
from numba import njit

from games.computers.master.network import Network, pair_offsets, spots
from games.computers.master.positions import Floats, Ints, Positions
from training.vectors import WIDTH, load, store, where_positive, zeros


def flat(positions: Positions) -> Ints:
    return spots(positions).reshape(len(positions), -1)


def layout(network: Network, tokens: int) -> tuple[Ints, int]:
    """The arguments `offsets` and `spots`."""
    by_seat = pair_offsets(len(network.seat_bias), network.spots)
    return by_seat.repeat(tokens, 0).repeat(tokens, 1), network.spots


@njit(inline="always")
def _token_sum(pairs: Floats, offsets: Ints, spots: int, games: Ints, game: int, token: int) -> Any:
    total, start = zeros(), spots * games[game, token]
    for other in range(len(offsets)):
        total += load(pairs, offsets[token, other] + start + games[game, other])
    return total


@njit(inline="always")
def _order(seat: int, turn: int, seats: int) -> int:
    return seat - turn if seat >= turn else seat - turn + seats


@njit(cache=True)
def pool(
    pairs: Floats, seat_bias: Floats, offsets: Ints, spots: int, games: Ints, turn: Ints
) -> tuple[Floats, Floats]:
    """The head's input, and [game, token, unit]: each token's sum before its ReLU."""
    (count, size), seats = games.shape, len(seat_bias)
    tokens = size // seats
    pooled, sums = np.empty((seats, count, WIDTH), np.float32), np.empty((count, size, WIDTH), np.float32)
    for game in range(count):
        for seat in range(seats):
            order, total = _order(seat, turn[game], seats), zeros()
            for token in range(seat * tokens, (seat + 1) * tokens):
                own = _token_sum(pairs, offsets, spots, games, game, token) + load(seat_bias, order)
                store(sums, game * size + token, own)
                total += where_positive(own, own)
            store(pooled, order * count + game, total)
    return pooled, sums


@njit(cache=True)
def pool_after_moves(
    pairs: Floats,
    seat_bias: Floats,
    offsets: Ints,
    spots: int,
    games: Ints,
    after: Ints,
    turn: Ints,
    first: Ints,
) -> Floats:
    """`pool` after every move of every roll, looking up only the pairs that each move changed.

    `turn` belongs to `after`, in which the moves of `games[game]` begin at row `first[game]`.
    """
    size, seats = len(offsets), len(seat_bias)
    tokens = size // seats
    pooled = np.empty((seats, len(after), WIDTH), np.float32)
    before, changed = np.empty((size, WIDTH), np.float32), np.empty(size, np.uint64)
    for game in range(len(games)):
        for token in range(size):
            store(before, token, _token_sum(pairs, offsets, spots, games, game, token))
        for move in range(first[game], first[game + 1]):
            changes = 0
            for token in range(size):
                changed[changes] = token
                changes += after[move, token] != games[game, token]
            for seat in range(seats):
                order, total = _order(seat, turn[move], seats), zeros()
                for token in range(seat * tokens, (seat + 1) * tokens):
                    if after[move, token] != games[game, token]:
                        own = _token_sum(pairs, offsets, spots, after, move, token)
                    else:
                        own = load(before, token)
                        for change in range(changes):
                            other = changed[change]
                            start = offsets[token, other] + spots * games[game, token]
                            own += load(pairs, start + after[move, other]) - load(
                                pairs, start + games[game, other]
                            )
                    own += load(seat_bias, order)
                    total += where_positive(own, own)
                store(pooled, order * len(after) + move, total)
    return pooled


@njit(cache=True)
def pool_gradients(
    rows: int, offsets: Ints, spots: int, games: Ints, turn: Ints, sums: Floats, by_pooled: Floats
) -> tuple[Floats, Floats]:
    """The gradients of a pair table of `rows` rows and of `seat_bias`, given that of `pool`'s result."""
    (count, size), seats = games.shape, len(by_pooled)
    tokens = size // seats
    by_pairs, by_bias = np.zeros((rows, WIDTH), np.float32), np.zeros((seats, WIDTH), np.float32)
    for game in range(count):
        for seat in range(seats):
            order = _order(seat, turn[game], seats)
            for token in range(seat * tokens, (seat + 1) * tokens):
                by_sum = where_positive(
                    load(sums, game * size + token), load(by_pooled, order * count + game)
                )
                store(by_bias, order, load(by_bias, order) + by_sum)
                start = spots * games[game, token]
                for other in range(size):
                    row = offsets[token, other] + start + games[game, other]
                    store(by_pairs, row, load(by_pairs, row) + by_sum)
    return by_pairs, by_bias


@njit(cache=True)
def gather(vectors: Floats, numbers: Ints) -> Floats:
    """[row, unit]: the sum of the vectors that `numbers[row]` lists."""
    sums = np.empty((len(numbers), WIDTH), np.float32)
    for row in range(len(numbers)):
        total = zeros()
        for column in range(numbers.shape[1]):
            total += load(vectors, numbers[row, column])
        store(sums, row, total)
    return sums


@njit(cache=True)
def scatter(by_sums: Floats, numbers: Ints, count: int) -> Floats:
    """The gradient of `count` vectors, given that of `gather`'s result."""
    by_vectors = np.zeros((count, WIDTH), np.float32)
    for row in range(len(numbers)):
        by_sum = load(by_sums, row)
        for column in range(numbers.shape[1]):
            store(by_vectors, numbers[row, column], load(by_vectors, numbers[row, column]) + by_sum)
    return by_vectors
