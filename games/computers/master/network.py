"""The value network: every seat's chance to win, in a position that is about to be rolled.

Its inputs are pairs of tokens. A table holds a learned vector for each pair of progresses and each way
that two seats can sit. A token sums the vectors of its pairs, which tells it what threatens it, what it
threatens and what it stands with. The tokens of a seat are then pooled, and two dense layers and a
softmax follow. Seats are taken in playing order from the one about to roll.
"""

from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from games.computers.master.positions import Ints, Positions
from games.engine.board import CORNERS, HOME, YARD
from games.engine.rules import Rules

Floats = NDArray[np.floating]

WEIGHTS = Path(__file__).parent / "weights"
SPOTS = HOME - YARD + 1

# The pair table is stored as whole multiples of this, which compress well.
_PAIR_STEP = 1 / 256
# Tokens looked up at once: few enough for their vectors to stay in the processor's cache.
_CHUNK_TOKENS = 2048


@cache
def pair_offsets(seats: int) -> Ints:
    """[seat, other]: the first row of the pair table for a token of `seat` looking at one of `other`."""
    corners = np.array(CORNERS[seats])
    quarter_turns = (corners - corners[:, None]) % 4
    return (quarter_turns // 2 if seats == 2 else quarter_turns) * SPOTS**2


def context(seats: int, turn: Ints, sixes: Ints) -> Ints:
    """The row of `Network.contexts`. Only with three seats does the board differ from seat to seat."""
    return sixes + 3 * turn if seats == 3 else sixes


@dataclass(frozen=True, slots=True)
class Network:
    pairs: Floats
    seat_bias: Floats
    first: Floats
    contexts: Floats
    second: Floats
    second_bias: Floats
    last: Floats
    last_bias: Floats

    def chances(self, positions: Positions) -> Floats:
        """[position, seat]. A won position is certain."""
        count, seats, tokens = positions.tokens.shape
        rows = np.arange(count)
        order = (positions.turn + np.arange(seats)[:, None]) % seats
        spots = positions.tokens[rows, order].transpose(0, 2, 1).astype(np.intp, order="C") - YARD
        contexts = context(seats, positions.turn, positions.sixes)
        logits = np.empty((seats, count))
        size = _CHUNK_TOKENS // (seats * tokens)
        for start in range(0, count, size):
            part = slice(start, start + size)
            pooled = self._pool(spots[:, :, part], order[:, part])
            logits[:, part] = self.layers(pooled, contexts[part])[-1].T
        chances = np.empty((count, seats))
        chances[rows, order] = softmax(logits)
        won = positions.won
        chances[won] = np.eye(seats)[positions.turn[won]]
        return chances

    def layers(self, pooled: Floats, contexts: Ints) -> tuple[Floats, Floats, Floats]:
        """The two hidden layers and the logits, from the seats' pooled tokens."""
        first = pooled @ self.first
        first += self.contexts.take(contexts, 0)
        np.maximum(first, 0, out=first)
        second = first @ self.second
        second += self.second_bias
        np.maximum(second, 0, out=second)
        return first, second, second @ self.last + self.last_bias

    def _pool(self, spots: Ints, order: Ints) -> Floats:
        seats, tokens, count = spots.shape
        sums = np.empty((seats, tokens, count, self.pairs.shape[1]), np.float32)
        sums[:] = self.seat_bias[:, None, None]
        looked_up = np.empty_like(sums)
        for other in range(seats):
            rows = spots * SPOTS + pair_offsets(seats)[order, order[other]][:, None]
            for token in range(tokens):
                # The default mode would copy the result through a buffer.
                sums += self.pairs.take(rows + spots[other, token], 0, out=looked_up, mode="clip")
        np.maximum(sums, 0, out=sums)
        return sums.sum(1).transpose(1, 0, 2).reshape(count, -1)


def softmax(logits: Floats) -> Floats:
    """Over the first axis."""
    odds = np.exp(logits - logits.max(0))
    return odds / odds.sum(0)


def file_name(rules: Rules, seats: int, tokens: int) -> str:
    return f"{rules.kind}-{seats}x{tokens}.npz"


@cache
def shipped(version: int, rules: Rules, seats: int, tokens: int) -> Network:
    """Raises ValueError if this release has no such weights."""
    path = WEIGHTS / str(version) / file_name(rules, seats, tokens)
    if not path.is_file():
        raise ValueError(f"There are no weights of version {version} for {path.stem}.")
    return load(path)


def load(path: Path) -> Network:
    with np.load(path, allow_pickle=False) as file:
        arrays = {name: file[name].astype(np.float32) for name in file.files}
    arrays["pairs"] = np.ascontiguousarray(arrays["pairs"].T) * np.float32(_PAIR_STEP)
    return Network(**arrays)


def save(network: Network, path: Path) -> None:
    arrays = {field.name: getattr(network, field.name) for field in fields(network)}
    arrays["pairs"] = np.round(network.pairs.T / _PAIR_STEP).astype(np.int16, order="C")
    np.savez_compressed(path, allow_pickle=False, **arrays)
