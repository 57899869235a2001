"""Simulated players' true ratings, and their games as the site would judge them."""

import math
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from games.computers import levels
from games.computers.master.positions import Flags, Floats
from skill import rule_sets, stakes
from skill.scale import Choices
from training.evaluation import matches
from training.evaluation.comparison import Score, compare
from training.rating.erring import Liking, erring

# Rating points for each logit of the chance to win.
ELO = 400 / math.log(10)
RIVALS = ("easy", "standard")
# By name: how each errs, or None for a player whom `matches.player` knows.
Cast = Mapping[str, Liking | None]


class Played(NamedTuple):
    choices: Choices
    won: bool
    # Whoever had the next seat.
    rival: str


def true_rating(name: str, cast: Cast, games: int, seed: int) -> tuple[float, float]:
    """With its standard error. A level has the ladder's rating, which is from long matches too.

    Anyone else plays so many games against each of the RIVALS, since a habit may suit one of them.
    """
    if name in levels.RATINGS:
        return levels.RATINGS[name], 0
    ratings, errors = [], []
    for number, rival in enumerate(RIVALS):
        score = match(name, rival, cast, games, 1000 * seed + number)
        ratings.append(levels.RATINGS[rival] + ELO * math.log(score.mean / (1 - score.mean)))
        errors.append(ELO * score.margin / 2 / (score.mean * (1 - score.mean)))
    return fmean(ratings), math.hypot(*errors) / len(RIVALS)


def match(name: str, rival: str, cast: Cast, games: int, seed: int) -> Score:
    size = matches.Size(*rule_sets.named()[rule_sets.ONE_OPPONENT])
    return compare(size, _player(name, cast, size, seed), matches.player(rival, size), games // 2, seed)


def judged(
    rules: str, tables: Sequence[Sequence[str]], cast: Cast, games: int, seed: int
) -> dict[str, list[Played]]:
    """Each player's games, of so many at each table. A table names a player for every seat."""
    found: dict[str, list[Played]] = {}
    for number, names in enumerate(tables):
        rated, won = rated_rolls(rules, names, cast, games, 1000 * seed + number)
        for at, name in enumerate(names):
            own, rival = rated[rated[:, 1] == at], names[(at + 1) % len(names)]
            found.setdefault(name, []).extend(
                Played(stakes.total(own[own[:, 0] == game, 2:]), bool(won[game, at]), rival)
                for game in range(games)
            )
    return found


def rated_rolls(rules: str, names: Sequence[str], cast: Cast, games: int, seed: int) -> tuple[Floats, Flags]:
    """For each roll its game, its player and `stakes.rate`. Also [game, player]: whether it won."""
    size = matches.Size(*rule_sets.named()[rules])
    players = [_player(name, cast, size, 10 * seed + at) for at, name in enumerate(names)]
    rows, won = [], np.zeros((games, size.seats), bool)
    for roll in matches.rolls(size, players, games, seed):
        seats = (roll.games[:, None] + np.arange(size.seats)) % size.seats
        won[roll.games] = np.take_along_axis(roll.after.places, seats, 1) == 1
        rated = stakes.rate(size.master(), roll.before, roll.dice, roll.after)
        rows.append(np.column_stack([roll.games, (roll.before.turn - roll.games) % size.seats, rated]))
    return np.concatenate(rows), won


def _player(name: str, cast: Cast, size: matches.Size, seed: int) -> matches.Player:
    liking = cast[name]
    return erring(liking, size, seed) if liking else matches.player(name, size)
