"""Whether reviews are right: calibration, luck and accuracy. `python -m benchmarks.reviews`."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from benchmarks.matches import Size, player, records, rolls, searching
from games.computers import master
from games.computers.master.network import shipped
from games.computers.master.search import DEPTH, rate_positions
from games.computers.review import review
from games.engine.rules import CLASSIC, DUEL

# Positions of one game share its result, so rating more of them would tell little more.
_EVERY = 25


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

    Chances are searched as in a review. The games are played by the network without search, for speed.
    """
    network = shipped(master.VERSION, size.rules, size.seats, size.tokens)
    winners = np.zeros(games, int)
    of_game, rated = [], []
    for number, roll in enumerate(rolls(size, [searching(network, depth=0)] * size.seats, games, seed)):
        winners[roll.games] = roll.after.turn
        if number % _EVERY == 0:
            of_game.append(roll.games)
            rated.append(rate_positions(network, roll.after, DEPTH))
    chances = np.concatenate(rated)
    won = winners[np.concatenate(of_game), None] == np.arange(size.seats)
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


def main() -> None:
    for size, games in (Size(CLASSIC, 2, 4), 4000), (Size(DUEL, 2, 4), 4000), (Size(CLASSIC, 4, 4), 1000):
        print(f"{size.rules.name}, {size.seats} seats, {games} games")
        for band in calibration(size, games).values():
            print(f"  rated {band.rated:.1%}, won {band.won:.1%} of {band.positions}", flush=True)
    for names in ("master", "standard"), ("easy", "random"):
        for name, own in player_figures(Size(CLASSIC, 2, 4), names, 100).items():
            low, *_, high = statistics.quantiles(own.accuracy, n=10)
            margin = 1.96 * statistics.stdev(own.luck) / len(own.luck) ** 0.5
            print(
                f"{name}: accuracy {statistics.mean(own.accuracy):.1f} (80% of games {low:.0f} to "
                f"{high:.0f}), luck {statistics.mean(own.luck):+.3f} ± {margin:.3f}"
            )


if __name__ == "__main__":
    main()
