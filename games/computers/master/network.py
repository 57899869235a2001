"""The value network for one kind of game: every seat's chance, in a position that is about to be rolled.

Its inputs are pairs of tokens. A table holds a learned vector for each pair of spots and each way that two
seats can sit. A token sums the vectors of its pairs, which tells it what threatens it, what it threatens
and what it stands with. The tokens of a seat are then pooled, and the head gives each seat a logit.
Seats are taken in playing order from the one about to roll.

A seat's chance is its chance to win, or its team's. With places, it is the share of its rivals that it can
expect to finish ahead of.
"""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np

from games.computers.master.heads import DenseHead, SeatHead, context
from games.computers.master.positions import Floats, Ints, Positions
from games.engine.board import BOARDS, YARD, Board

# Tokens looked up at once: few enough for their vectors to stay in the processor's cache.
_CHUNK_TOKENS = 2048
# Logits this far apart are as good as certain.
_CERTAIN = 40


@dataclass(frozen=True, slots=True)
class Network:
    pairs: Floats
    seat_bias: Floats
    head: DenseHead | SeatHead

    @property
    def spots(self) -> int:
        return math.isqrt(len(self.pairs) // len(ways_to_sit(len(self.seat_bias))))

    def chances(self, positions: Positions) -> Floats:
        """[position, seat]. A game that is over is certain."""
        count, seats, tokens = positions.tokens.shape
        order = playing_order(positions)
        at = spots(positions)[np.arange(count), order].transpose(0, 2, 1).astype(np.intp, order="C")
        contexts = context(positions)
        logits = np.empty((seats, count))
        size = _CHUNK_TOKENS // (seats * tokens)
        for start in range(0, count, size):
            part = slice(start, start + size)
            pooled = self._pool(at[:, :, part], order[:, part])
            logits[:, part] = self.head.logits(pooled, contexts[part], positions.rules.teams)
        return chances_from(logits, positions)

    def _pool(self, at: Ints, order: Ints) -> Floats:
        seats, tokens, count = at.shape
        sums = np.empty((seats, tokens, count, self.pairs.shape[1]), np.float32)
        sums[:] = self.seat_bias[:, None, None]
        looked_up = np.empty_like(sums)
        for other in range(seats):
            rows = at * self.spots + pair_offsets(seats, self.spots)[order, order[other]][:, None]
            for token in range(tokens):
                # The default mode would copy the result through a buffer.
                sums += self.pairs.take(rows + at[other, token], 0, out=looked_up, mode="clip")
        np.maximum(sums, 0, out=sums)
        return sums.sum(1)


def spots_on(board: Board) -> int:
    """A token's spot is its progress counted from the yard, and this much more while its column is shut."""
    return board.before_start - YARD + 1


def ways_to_sit(seats: int) -> range:
    """How many corners round the board one seat can be from another, or from itself."""
    return range(0, BOARDS[seats].arms, 2 if seats == 2 else 1)


@cache
def pair_offsets(seats: int, spots: int) -> Ints:
    """[seat, other]: the first row of the pair table for a token of `seat` looking at one of `other`."""
    corners, ways = np.array(BOARDS[seats].corners[seats]), ways_to_sit(seats)
    return (corners - corners[:, None]) % ways.stop // ways.step * spots**2


def playing_order(positions: Positions) -> Ints:
    """[turns from now, position]: the seat."""
    seats = positions.tokens.shape[1]
    return (positions.turn + np.arange(seats)[:, None]) % seats


def spots(positions: Positions) -> Ints:
    """[position, seat, token]. A seat that has finished has all its tokens home."""
    rules, at = positions.rules, (positions.tokens - YARD).view(np.uint8)
    if rules.capture_first:
        at += positions.shut_columns[:, :, None] * np.uint8(spots_on(rules.board))
    if rules.goal and rules.goal < at.shape[2] and (rules.places or rules.teams):
        at[(positions.tokens == rules.board.home).sum(2) >= rules.goal] = rules.board.home - YARD
    return at


def chances_from(logits: Floats, positions: Positions) -> Floats:
    """[position, seat], from logits that are [turns from now, position]."""
    rules, (seats, count) = positions.rules, logits.shape
    cells = np.arange(count) * seats + playing_order(positions)
    if rules.teams:
        ahead = _sigmoid(logits[0] + logits[2] - logits[1] - logits[3])
        in_order = np.stack([ahead, 1 - ahead] * 2)
    elif rules.plays_for_places(seats):
        places = positions.places.take(cells)
        logits = np.where(places, (seats + 1 - places) * np.float32(2 * _CERTAIN), logits)
        # Each seat is also set against itself, which counts a half.
        in_order = (_sigmoid(logits[:, None] - logits).sum(1) - 0.5) / (seats - 1)
    else:
        odds = np.exp(logits - logits.max(0))
        in_order = odds / odds.sum(0)
    chances = np.empty((count, seats), logits.dtype)
    chances.put(cells, in_order)
    over = np.flatnonzero(positions.won)
    chances[over] = results(positions.take(over))
    return chances


def results(positions: Positions) -> Floats:
    """[position, seat]: the chances in games that are over."""
    seats = positions.tokens.shape[1]
    if positions.rules.plays_for_places(seats):
        return (seats - positions.places) / (seats - 1)
    return (positions.places == 1).astype(float)


def _sigmoid(logits: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(logits / 2)
