"""Whether reviews are right: calibration, luck and accuracy. `python -m benchmarks.reviews`.

Exits with 1 if positions rated 10%, 30%, 50%, 70% or 90% are not won that often, within 3 points.
"""

import statistics
import sys
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from benchmarks.matches import Size, player, records, rolls, searching
from benchmarks.presets import sizes
from games.computers import master
from games.computers.master.files import shipped
from games.computers.master.network import results
from games.computers.master.search import DEPTH, rate_positions
from games.computers.review import review
from games.engine.house import PRESETS
from games.engine.rules import CLASSIC, DUEL

# Positions of one game share its result, so rating more of them would tell little more.
_EVERY = 25
GAMES = 3600
MOST_OFF = 0.03


@dataclass(frozen=True, slots=True)
class Band:
    rated: float
    won: float
    positions: int


@dataclass(frozen=True, slots=True)
class PlayerFigures:
    """One player's figures, game by game."""

    accuracy: list[float]
    luck: list[float]


def calibration(size: Size, games: int, seed: int = 1) -> dict[int, Band]:
    """Seats' chances in self-play, by the nearest tenth, against how often those seats went on to win.

    With places, a seat wins the share of its rivals that it beats. Chances are searched as after a forced
    move in a review. The games are played by the network without search, for speed.
    """
    network = shipped(master.VERSION, size.rules, size.seats, size.tokens)
    final = np.zeros((games, size.seats))
    of_game, rated = [], []
    for number, roll in enumerate(rolls(size, [searching(network, depth=0)] * size.seats, games, seed)):
        final[roll.games] = results(roll.after)
        if number % _EVERY == 0:
            of_game.append(roll.games)
            rated.append(rate_positions(network, roll.after, DEPTH))
    chances = np.concatenate(rated)
    won = final[np.concatenate(of_game)]
    bands = {tenth: np.round(10 * chances) == tenth for tenth in range(11)}
    return {
        10 * tenth: Band(chances[band].mean(), won[band].mean(), band.sum())
        for tenth, band in bands.items()
        if band.any()
    }


def player_figures(size: Size, names: Sequence[str], games: int, seed: int = 1) -> dict[str, PlayerFigures]:
    """Review games between these players, one to a seat."""
    by_name = {name: PlayerFigures([], []) for name in names}
    for number, record in enumerate(records(size, [player(name, size) for name in names], games, seed)):
        for seat, figures in enumerate(review(record)["seats"]):
            own = by_name[names[(seat - number) % size.seats]]
            own.luck.append(figures["luck"])
            if figures["accuracy"] is not None:
                own.accuracy.append(figures["accuracy"])
    return by_name


def main() -> int:
    missed = False
    named = {"classic": Size(CLASSIC, 2, 4), "duel": Size(DUEL, 2, 4)}
    for name, size in (named | {preset: sizes(preset)[-1] for preset in PRESETS}).items():
        bands = [band for percent, band in calibration(size, GAMES).items() if percent % 20]
        off = max(abs(band.rated - band.won) for band in bands)
        missed |= off > MOST_OFF
        figures = ", ".join(f"{band.rated:.1%} won {band.won:.1%}" for band in bands)
        print(f"{name}, {size.seats} seats: {figures}; at most {100 * off:.1f} points off", flush=True)
    for names in ("master", "standard"), ("easy", "random"):
        for name, own in player_figures(Size(CLASSIC, 2, 4), names, 40).items():
            low, *_, high = statistics.quantiles(own.accuracy, n=10)
            margin = 1.96 * statistics.stdev(own.luck) / len(own.luck) ** 0.5
            print(
                f"{name}: accuracy {statistics.mean(own.accuracy):.1f} (80% of games {low:.0f} to "
                f"{high:.0f}), luck {statistics.mean(own.luck):+.3f} ± {margin:.3f}"
            )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
