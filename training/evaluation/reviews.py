"""Whether reviews are right: their chances, luck, accuracy and verdicts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from games.computers.master.network import results
from games.computers.master.search import Search, rate_positions
from games.computers.review import review
from games.engine.record import Record
from training.evaluation.engine_games import records
from training.evaluation.matches import Size, rolls, searching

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

    With places, a seat wins the share of its rivals that it beats. Chances are searched as after a forced
    move in a review. The games are played by the network without search, for speed.
    """
    master = size.master()
    final = np.zeros((games, size.seats))
    of_game, rated = [], []
    for number, roll in enumerate(
        rolls(size, [searching(master.network, Search(0))] * size.seats, games, seed)
    ):
        final[roll.games] = results(roll.after)
        if number % _EVERY == 0:
            of_game.append(roll.games)
            rated.append(rate_positions(master.network, roll.after, master.search.depth))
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
    for number, record in enumerate(records(size, names, games, seed)):
        for seat, figures in enumerate(review(record)["seats"]):
            own = by_name[names[(seat - number) % size.seats]]
            own.luck.append(figures["luck"])
            if figures["accuracy"] is not None:
                own.accuracy.append(figures["accuracy"])
    return by_name


def blamed_on_choices(name: str, size: Size, losses: int, seed: int = 1) -> int:
    """Of so many games that this player loses to the master, how many get the verdict `choices`."""
    lost: list[Record] = []
    while len(lost) < losses:
        games = records(size, [name, "master"], losses, seed)
        lost += [game for number, game in enumerate(games) if name == "master" or game.winner != number % 2]
        seed += 1000
    return sum(review(game)["verdict"] == "choices" for game in lost[:losses])
