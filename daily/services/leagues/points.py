"""How a league is scored, from its members' attempts."""

import datetime as dt
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Q

from daily.models import Attempt, League, Membership, RankedBy
from daily.services import scores
from daily.services.leagues.months import Month

BEST_DAYS = 20
# By accuracy, such a game comes after those that have a skill score, and before those that were given up.
TOO_FEW_CHOICES = scores.NO_SKILL + 1


@dataclass
class Row:
    """One member in the table of a day or a month. `ranked` fills in `by_day`, `points` and `rank`."""

    # None for a player who has since been deleted.
    user_id: int | None
    name: str
    # What ranks each day that they played, the lowest first. None while a game waits for its accuracy.
    scores: dict[dt.date, int | None]
    by_day: dict[dt.date, int] = field(default_factory=dict)
    points: int = 0
    rank: int = 0

    @property
    def days(self) -> int:
        """The days that earned points, of which only the best count."""
        return len(self.by_day)


def ranking_in(league: League, month: Month) -> str:
    return str(league.ranked_before.get(str(month), league.ranked_by))


def played(
    leagues: Sequence[League], first: dt.date, last: dt.date, members: Q, attempts: Q
) -> dict[int, list[Row]]:
    """By league, these members' scores in these attempts, from day `first` to day `last` of one month.

    A month's members are those who were in the league when it ended, or are now.
    """
    month = Month.of(first)
    stayed = Q(left_at=None) | Q(left_at__gte=month.ends_at)
    stays = Membership.objects.filter(stayed, league__in=leagues, joined_at__lt=month.ends_at)
    counted = Attempt.objects.filter(attempts, user__in=stays.values("user"), day__gte=first, day__lte=last)
    games: dict[int, list[Any]] = defaultdict(list)
    for user, *game in counted.values_list("user", "day", "score", "skill", "grade_due"):
        games[user].append(game)
    rankings = {league.id: ranking_in(league, month) for league in leagues}
    rows: dict[int, list[Row]] = {league.id: [] for league in leagues}
    named = stays.filter(members).values_list("league", "user", "user__username", "joined_at")
    for league, user, name, joined in named:
        own = {date: _score(rankings[league], *game) for date, *game in games[user] if date >= joined.date()}
        rows[league].append(Row(user, name, own))
    return rows


def places(rows: Sequence[Row]) -> Iterator[tuple[Row, dt.date, int, int]]:
    """For each day that a member has a score for: the member, the day, their place, and how many played."""
    days = defaultdict(list)
    for row in rows:
        for date, score in row.scores.items():
            if score is not None:
                days[date].append((row, score))
    for date, games in sorted(days.items()):
        ordered = sorted(score for _row, score in games)
        for row, score in games:
            yield row, date, _rank(score, ordered), len(games)


def ranked(rows: Sequence[Row]) -> list[Row]:
    """The most points first. A day's first place earns one for each who played, and each below one fewer."""
    for row, date, place, players in places(rows):
        row.by_day[date] = players + 1 - place
    for row in rows:
        row.points = sum(sorted(row.by_day.values(), reverse=True)[:BEST_DAYS])
    ordered = sorted(-row.points for row in rows)
    for row in rows:
        row.rank = _rank(-row.points, ordered)
    return sorted(rows, key=lambda row: (row.rank, row.name.lower()))


def _rank(score: int, ordered: list[int]) -> int:
    """Equal scores share a rank, and the next rank skips past them all."""
    return bisect_left(ordered, score) + 1


def _score(ranked_by: str, result: int | None, skill: int | None, due: dt.datetime | None) -> int | None:
    # A game with no result has expired, though the sweeper has yet to end it.
    if result in (None, scores.GAVE_UP):
        return scores.GAVE_UP
    if ranked_by == RankedBy.RESULTS:
        return result
    if skill is not None:
        return skill
    return None if due else TOO_FEW_CHOICES
