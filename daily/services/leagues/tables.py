"""A league's days and months. Each takes two queries, which read only its members' rows.

Only attempts that the leaderboards list count, so a strike, a bar or a deletion needs no step here.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from daily.models import PLAYED_OUT, Attempt, League, Membership
from daily.services.leagues import months, points
from daily.services.leagues.months import Month

# A day's score for each player who counts. It is None while a game waits for its accuracy.
Scores = dict[int, int | None]


@dataclass(frozen=True, slots=True)
class DayRow:
    """`rank` and `points` are None while the game waits for its accuracy."""

    user_id: int
    name: str
    rank: int | None
    points: int | None
    outcome: str
    rolls: int
    distance: int
    accuracy: float | None
    skill: int | None

    @property
    def is_by_accuracy(self) -> bool:
        """Whether its accuracy can rank it, as that of a resigned game cannot."""
        return self.skill is not None

    @property
    def has_too_few_choices(self) -> bool:
        return self.outcome in PLAYED_OUT and self.skill is None


@dataclass(frozen=True, slots=True)
class MonthRow:
    user_id: int
    name: str
    rank: int
    points: int
    by_day: dict[dt.date, int]

    @property
    def days(self) -> int:
        """The days played, of which only the best count."""
        return len(self.by_day)


class Place(NamedTuple):
    """One player's day in one league."""

    rank: int
    points: int
    players: int


class _Entrant(NamedTuple):
    name: str
    since: dt.date


def ranking_in(league: League, month: Month) -> str:
    return str(league.ranked_before.get(str(month), league.ranked_by))


def of_day(league: League, date: dt.date) -> list[DayRow]:
    """The members who have finished that day's game, the best first."""
    month = Month.of(date)
    members = _members([league], month)
    entrants, ranked_by = _entrants(members)[league.id], ranking_in(league, month)
    scores: Scores = {}
    shown = {}
    for user, _date, result, skill, grade_due, *details in _attempts(
        members, date, date, "outcome", "rolls", "distance", "accuracy"
    ):
        if user in entrants and entrants[user].since <= date:
            scores[user] = points.score_of(ranked_by, result, skill, not grade_due)
            shown[user] = [*details, skill]
    earned = _earned(scores)
    rows = [
        DayRow(user, entrants[user].name, *earned.get(user, (None, None)), *shown[user]) for user in scores
    ]
    return sorted(rows, key=lambda row: (row.rank is None, row.rank, row.name.lower()))


def of_month(league: League, month: Month) -> list[MonthRow]:
    """Every member of that month, the most points first, with those who have not played."""
    members = _members([league], month)
    entrants, ranked_by = _entrants(members)[league.id], ranking_in(league, month)
    days: dict[dt.date, Scores] = defaultdict(dict)
    for user, date, result, skill, grade_due in _attempts(members, month.first, month.last):
        if user in entrants and entrants[user].since <= date:
            days[date][user] = points.score_of(ranked_by, result, skill, not grade_due)
    by_day: dict[int, dict[dt.date, int]] = {user: {} for user in entrants}
    for date, scores in days.items():
        for user, earned in _earned(scores).items():
            by_day[user][date] = earned.points
    totals = {user: points.of_month(own.values()) for user, own in by_day.items()}
    ranks = points.ranks({user: -total for user, total in totals.items()})
    rows = [MonthRow(user, entrants[user].name, ranks[user], totals[user], by_day[user]) for user in entrants]
    return sorted(rows, key=lambda row: (row.rank, row.name.lower()))


def champions(rows: Sequence[MonthRow]) -> list[MonthRow]:
    """Those who share first place. A month in which nobody played has none."""
    return [row for row in rows if row.rank == 1 and row.points]


def places(leagues: Sequence[League], user_id: int, date: dt.date) -> dict[int, Place]:
    """Where a player stands that day, by the id of each of these leagues in which they have a rank."""
    month = Month.of(date)
    members = _members(leagues, month)
    entrants = _entrants(members)
    attempts = {user: rest for user, _date, *rest in _attempts(members, date, date)}
    found = {}
    for league in leagues:
        ranked_by, scores = ranking_in(league, month), Scores()
        for user, entrant in entrants[league.id].items():
            if user in attempts and entrant.since <= date:
                result, skill, grade_due = attempts[user]
                scores[user] = points.score_of(ranked_by, result, skill, not grade_due)
        earned = _earned(scores)
        if user_id in earned:
            found[league.id] = Place(*earned[user_id], len(earned))
    return found


def _earned(scores: Scores) -> dict[int, points.Earned]:
    return points.of_day({user: score for user, score in scores.items() if score is not None})


def _members(leagues: Sequence[League], month: Month) -> QuerySet[Membership]:
    """Those who were members when the month ended, or are now."""
    stayed = Q(left_at=None) | Q(left_at__gte=month.ends_at)
    return Membership.objects.filter(stayed, league__in=leagues, joined_at__lt=month.ends_at)


def _entrants(members: QuerySet[Membership]) -> dict[int, dict[int, _Entrant]]:
    """By league and then by player, less those whom no leaderboard lists."""
    found: dict[int, dict[int, _Entrant]] = defaultdict(dict)
    listed = members.filter(user__is_active=True, user__is_barred=False, user__is_bot=False)
    for league, user, name, joined_at in listed.values_list("league", "user", "user__username", "joined_at"):
        found[league][user] = _Entrant(name, months.date_of(joined_at))
    return found


def _attempts(
    members: QuerySet[Membership], first: dt.date, last: dt.date, *more: str
) -> list[tuple[Any, ...]]:
    counted = Attempt.objects.filter(
        user__in=members.values("user"), day__gte=first, day__lte=last, listed=True
    )
    return list(counted.values_list("user", "day", "score", "skill", "grade_due", *more))
