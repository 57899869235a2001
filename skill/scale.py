"""From what a player's choices lost to a rating on Elo's scale. `python -m training.rating` fits it.

The rating falls in a straight line with the chance that is lost for each roll of an open game. The dice bring
some players more hard choices than others, so that loss is taken as the share of the stake that was lost,
times the stake that average dice would have brought.
"""

import json
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

FIT = Path(__file__).with_name("fit.json")

# The margin is so many deviations.
MARGIN = 2
# Amounts of play are counted in classic games for two. A game's weight halves after so many more.
HALF_LIFE = 15
# Before any game, a player is taken to be about this good. That counts as much as PRIOR_GAMES.
PRIOR, PRIOR_DEVIATION, PRIOR_GAMES = 1400, 150, 0.4
# Errors grow with a rating's distance from this far above the top.
HEADROOM = 60


class Choices(NamedTuple):
    """Sums over the rolls that a player played in a game. Losses and stakes are in chances to win."""

    # How many were real choices.
    choices: int = 0
    lost: float = 0
    # What moving at random would have lost.
    stake: float = 0
    # The same, as a mean over all that the dice could have shown.
    usual_stake: float = 0
    # Each roll counts 1 at an even chance, and less as the game is decided.
    length: float = 0


class Conversion(NamedTuple):
    """How a set of rules compares with classic for two."""

    # The same players lose so many times as much.
    factor: float
    # The length that tells as much as one classic game.
    length: float
    # How far the factor differs between players, as a share of it.
    error: float


class Estimate(NamedTuple):
    rating: float
    deviation: float
    # The amount of play that it rests on.
    evidence: float


def loss_rate(lost: float, stake: float, usual_stake: float, length: float) -> float:
    return lost / stake * usual_stake / length


@dataclass(frozen=True, slots=True)
class Scale:
    # The version of the master that judges.
    weights: int
    # The rating with no loss, and the points that go for each unit of `loss_rate`.
    top: float
    slope: float
    # The stake for each unit of length, among all the players of the fit.
    stake: float
    # As shares of the distance from the top: one game's error, and what no number of games removes.
    noise: float
    bias: float
    rules: dict[str, Conversion]

    def estimates(self, games: Iterable[tuple[str, Choices]]) -> Iterator[Estimate]:
        """After each game. Each comes with the name of its rules, and the oldest is first."""
        prior = [(self.top - PRIOR) / self.slope, self.stake, self.stake, 1]
        sums, errors, variance, evidence = [0.0] * 4, 0.0, 0.0, 0.0
        for name, game in games:
            factor, length, error = self.rules[name]
            amount = game.length / length
            kept = 0.5 ** (amount / HALF_LIFE)
            new = [each / factor / length for each in (game.lost, game.stake, game.usual_stake)] + [amount]
            sums = [kept * old + more for old, more in zip(sums, new, strict=True)]
            errors, variance = kept * errors + error * amount, kept**2 * variance + amount
            evidence += amount
            totals = [own + PRIOR_GAMES * assumed for own, assumed in zip(sums, prior, strict=True)]
            rating = self.top - self.slope * loss_rate(*totals)
            share = math.hypot(self.noise * math.sqrt(variance), self.bias * sums[-1], errors)
            spread = math.hypot(share * (self.top + HEADROOM - rating), PRIOR_GAMES * PRIOR_DEVIATION)
            yield Estimate(rating, spread / totals[-1], evidence)


@cache
def shipped() -> Scale:
    figures = json.loads(FIT.read_text())
    return Scale(**figures | {"rules": {name: Conversion(*each) for name, each in figures["rules"].items()}})
