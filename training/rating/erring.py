"""Simulated players who err in known ways. Each starts from the master's network, with no search."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from games.computers.master.positions import Floats, Ints, Positions
from games.computers.master.search import Moves, rate_moves
from training.evaluation.matches import Player, Size


@dataclass(frozen=True, slots=True)
class Sight:
    """What a player has before it. Each array has a value for each move."""

    moves: Moves
    before: Positions
    rng: np.random.Generator

    @property
    def worth(self) -> Floats:
        """How far each move is above its roll's mean, in logits."""
        own = self.moves.own.clip(1e-6, 1 - 1e-6)
        logits, roll = np.log(own / (1 - own)), self.moves.roll
        return logits - (np.bincount(roll, logits) / np.bincount(roll))[roll]

    @property
    def noise(self) -> Floats:
        return self.rng.normal(size=len(self.before))

    @property
    def start(self) -> Ints:
        """Where the token that moves stood."""
        was, now = self.before.tokens_of(self.before.moving), self.moves.after.tokens_of(self.before.moving)
        return np.where(was != now, was, -1).max(1)

    @property
    def progress(self) -> Floats:
        """The share of its way that the moving seat has come."""
        return self.before.tokens_of(self.before.moving).mean(1) / self.before.rules.board.home

    def sometimes(self, share: float | Floats, other: Floats | Ints) -> Floats:
        """In this share of rolls, `other` decides. The moves' worth decides the rest, and its ties."""
        lapses = self.rng.random(len(self.moves.first))[self.moves.roll] < share
        return self.worth + 1000.0 * lapses * other


# How much a player likes each move.
Liking = Callable[[Sight], Floats]


def erring(liking: Liking, size: Size, seed: int) -> Player:
    network, rng = size.master().network, np.random.default_rng(seed)

    def choose(positions: Positions, dice: Ints) -> Positions:
        moves = rate_moves(network, positions, dice, depth=0)
        liked = liking(Sight(moves, positions.take(moves.roll), rng))
        return moves.after.take(
            replace(moves, chances=np.broadcast_to(liked[:, None], moves.chances.shape)).best
        )

    return choose


def misjudges(logits: float) -> Liking:
    """It is a little wrong about every move, and so makes many small mistakes."""
    return lambda sight: sight.worth + logits * sight.noise


def lapses(share: float) -> Liking:
    """It sometimes moves at random, and so makes a few large mistakes."""
    return lambda sight: sight.sometimes(share, sight.noise)


def runs(share: float) -> Liking:
    """It sometimes moves its first token, whatever else it could do."""
    return lambda sight: sight.sometimes(share, sight.start)


def starts_badly(until: float) -> Liking:
    """It moves at random until it has come this share of its way."""
    return lambda sight: sight.sometimes(1.0 * (sight.progress < until), sight.noise)


def ends_badly(after: float) -> Liking:
    """It moves at random once it has come this share of its way."""
    return lambda sight: sight.sometimes(1.0 * (sight.progress > after), sight.noise)


def holds_back(share: float) -> Liking:
    """It sometimes moves its last token, whatever else it could do."""
    return lambda sight: sight.sometimes(share, -sight.start)
