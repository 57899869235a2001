"""How a league is scored. It reads nothing from the database."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from daily.models import League, RankedBy
from daily.services import scores
from daily.services.leagues.months import Month

BEST_DAYS = 20
# By accuracy, such a game comes after those that have a skill score, and before those that were given up.
TOO_FEW_CHOICES = scores.NO_SKILL + 1


class Earned(NamedTuple):
    rank: int
    points: int


def ranking_in(league: League, month: Month) -> str:
    return str(league.ranked_before.get(str(month), league.ranked_by))


def score_of(ranked_by: str, result: int, skill: int | None, is_graded: bool) -> int | None:
    """What ranks an attempt within its day, the lowest first. None while it waits for its accuracy."""
    if ranked_by == RankedBy.RESULTS or result == scores.GAVE_UP:
        return result
    if skill is not None:
        return skill
    return TOO_FEW_CHOICES if is_graded else None


def ranks(by_player: Mapping[int, int]) -> dict[int, int]:
    """The lowest score is first. Equal scores share a rank, and the next rank skips past them all."""
    ordered = sorted(by_player.values())
    return {player: bisect_left(ordered, score) + 1 for player, score in by_player.items()}


def of_day(by_player: Mapping[int, int]) -> dict[int, Earned]:
    """First place earns as many points as there were players, and each rank below it one fewer."""
    return {player: Earned(rank, len(by_player) + 1 - rank) for player, rank in ranks(by_player).items()}


def of_month(days: Iterable[int]) -> int:
    return sum(sorted(days, reverse=True)[:BEST_DAYS])
