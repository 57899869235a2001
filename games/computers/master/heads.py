"""The last layers of a network: from each seat's pooled tokens to its logit. Each version has its own.

Seats are in playing order from the one about to roll. `pooled` is [seat, position, unit], and logits are
[seat, position].
"""

from dataclasses import dataclass

import numpy as np

from games.computers.master.positions import Floats, Ints, Positions
from games.engine.board import YARD

CONTEXTS = 38

# The squares that a third 6 would give back to captured tokens are told apart at these counts.
_AT_STAKE = (1, 16, 36)


@dataclass(frozen=True, slots=True)
class DenseHead:
    """Version 1: two dense layers over all the seats together."""

    first: Floats
    contexts: Floats
    second: Floats
    second_bias: Floats
    last: Floats
    last_bias: Floats

    def logits(self, pooled: Floats, contexts: Ints, teams: bool) -> Floats:
        first = pooled.transpose(1, 0, 2).reshape(len(contexts), -1) @ self.first
        # It has no rows for what a third 6 would take back.
        first += self.contexts.take(contexts % len(self.contexts), 0)
        second = np.maximum(first, 0, out=first) @ self.second
        second += self.second_bias
        return (np.maximum(second, 0, out=second) @ self.last + self.last_bias).T


@dataclass(frozen=True, slots=True)
class SeatHead:
    """Since version 2: every seat goes through the same layers, so seats and sizes of game learn together.

    A layer adds to a seat's vector what it makes of that vector and of the mean of all the seats'. In teams,
    the first layer takes the mean of the seat's own team.
    """

    contexts: Floats  # [seat, context, unit]
    own: Floats  # [layer, unit, unit]
    shared: Floats  # [layer, unit, unit]
    bias: Floats  # [layer, unit]
    last: Floats  # [unit]

    def logits(self, pooled: Floats, contexts: Ints, teams: bool) -> Floats:
        return self.vectors(pooled, contexts, teams)[-1] @ self.last

    def vectors(self, pooled: Floats, contexts: Ints, teams: bool) -> list[Floats]:
        """The seats' vectors before each layer, and after the last."""
        vectors: list[Floats] = [pooled + self.contexts.take(contexts, 1)]
        for layer, (own, shared, bias) in enumerate(zip(self.own, self.shared, self.bias, strict=True)):
            before = vectors[-1]
            added = before @ own
            by_side(added, teams, layer)[:] += by_side(before, teams, layer).mean(0) @ shared + bias
            np.maximum(added, 0, out=added)
            added += before
            vectors.append(added)
        return vectors


def by_side(vectors: Floats, teams: bool, layer: int) -> Floats:
    """A view as [member, side, position, unit], where a side is the seats that share a mean in this layer."""
    return vectors.reshape(-1, 2 if teams and layer == 0 else 1, *vectors.shape[1:])


def context(positions: Positions) -> Ints:
    """One of CONTEXTS: the 6s so far and what a third would give back to captured tokens, or the try.

    With three seats it also says whose turn it is, since only then does the board differ from seat to seat.
    """
    rows = positions.sixes + 3 * positions.turn * (positions.tokens.shape[1] == 3)
    if positions.rules.third_six == "takes-back":
        pending = np.flatnonzero(positions.sixes)
        sent_back = (positions.turn_start[pending] - YARD) * (positions.tokens[pending] == YARD)
        rows[pending] += 9 * np.digitize(sent_back.sum((1, 2)), _AT_STAKE)
    if positions.rules.tries > 1:
        trying = (positions.tried > 0) & ~positions.has_token_out
        rows = np.where(trying, CONTEXTS - positions.tried, rows)
    return rows
