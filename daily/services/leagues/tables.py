"""A league's days and months. Each takes a few queries, which read only its members' rows.

An open month is read from the attempts that the leaderboards list, and a settled one from its entries.
Both leave out what a moderator has ruled out, so a strike, a bar or undoing one needs no step here.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _

from daily.models import PLAYED_OUT, Attempt, League
from daily.services.leagues import access, months, points, settling
from daily.services.leagues.months import Month
from games.typed_names import told_apart


@dataclass(frozen=True, slots=True)
class DayRow:
    """`rank` and `points` are None while the game waits for its accuracy."""

    # None for a player who has since been deleted.
    user_id: int | None
    name: str
    rank: int | None
    points: int | None
    outcome: str = ""
    rolls: int | None = None
    distance: int | None = None
    accuracy: float | None = None
    skill: int | None = None

    @property
    def is_by_accuracy(self) -> bool:
        """Whether its accuracy can rank it, as that of a resigned game cannot."""
        return self.skill is not None

    @property
    def has_too_few_choices(self) -> bool:
        return self.outcome in PLAYED_OUT and self.skill is None


@dataclass(frozen=True, slots=True)
class MonthRow:
    # None for a player who has since been deleted.
    user_id: int | None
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
    user_id: int | None
    name: str
    # What ranks each day that they played, the lowest first. None while a game waits for its accuracy.
    scores: dict[dt.date, int | None]


def of_day(league: League, date: dt.date) -> list[DayRow]:
    """The members who have finished that day's game, the best first."""
    entrants = _entrants([league], date, date)[league.id]
    played = Attempt.objects.filter(user__in=[each.user_id for each in entrants if each.scores], day=date)
    shown = played.values_list("user", "outcome", "rolls", "distance", "accuracy", "skill")
    details: dict[int | None, list[Any]] = {user: rest for user, *rest in shown}
    earned = _earned(entrants)[date]
    rows = [
        DayRow(each.user_id, each.name, *earned.get(index, (None, None)), *details.get(each.user_id, []))
        for index, each in enumerate(entrants)
        if each.scores
    ]
    return sorted(rows, key=lambda row: (row.rank is None, row.rank, row.name.lower()))


def of_month(league: League, month: Month) -> list[MonthRow]:
    """Every member of that month, the most points first, with those who have not played."""
    entrants = _entrants([league], month.first, month.last)[league.id]
    by_day: list[dict[dt.date, int]] = [{} for _each in entrants]
    for date, day in _earned(entrants).items():
        for index, earned in day.items():
            by_day[index][date] = earned.points
    totals = [points.of_month(own.values()) for own in by_day]
    ranks = points.ranks({index: -total for index, total in enumerate(totals)})
    rows = [
        MonthRow(each.user_id, each.name, ranks[index], totals[index], by_day[index])
        for index, each in enumerate(entrants)
    ]
    return sorted(rows, key=lambda row: (row.rank, row.name.lower()))


def champions(league: League, month: Month) -> list[MonthRow] | None:
    """None until the month is settled."""
    return leaders(of_month(league, month)) if settling.is_settled(league, month) else None


def leaders(rows: Sequence[MonthRow]) -> list[MonthRow]:
    """Those who share first place. A month in which nobody played has none."""
    return [row for row in rows if row.rank == 1 and row.points]


def places(leagues: Sequence[League], user_id: int, date: dt.date) -> dict[int, Place]:
    """Where a player stands that day, by the id of each of these leagues in which they have a rank."""
    found = {}
    for league, entrants in _entrants(leagues, date, date).items():
        day = _earned(entrants)[date]
        for index, earned in day.items():
            if entrants[index].user_id == user_id:
                found[league] = Place(*earned, len(day))
    return found


def _earned(entrants: Sequence[_Entrant]) -> dict[dt.date, dict[int, points.Earned]]:
    """By day, and then by the entrant's index."""
    days: dict[dt.date, dict[int, int]] = defaultdict(dict)
    for index, entrant in enumerate(entrants):
        for date, score in entrant.scores.items():
            if score is not None:
                days[date][index] = score
    return defaultdict(dict, {date: points.of_day(scores) for date, scores in days.items()})


def _entrants(leagues: Sequence[League], first: dt.date, last: dt.date) -> dict[int, list[_Entrant]]:
    """By league, those who count in one month, with their scores from its day `first` to its day `last`."""
    month = Month.of(first)
    found = {each.id: _stored(each, first, last) for each in leagues if settling.is_settled(each, month)}
    return found | _live([each for each in leagues if each.id not in found], first, last)


def _live(leagues: Sequence[League], first: dt.date, last: dt.date) -> dict[int, list[_Entrant]]:
    month = Month.of(first)
    members = access.members_in(leagues, month)
    counted = Attempt.objects.filter(
        user__in=members.values("user"), day__gte=first, day__lte=last, listed=True
    )
    played: dict[int, list[Any]] = defaultdict(list)
    for user, *attempt in counted.values_list("user", "day", "score", "skill", "grade_due"):
        played[user].append(attempt)
    rankings = {league.id: points.ranking_in(league, month) for league in leagues}
    found: dict[int, list[_Entrant]] = {league.id: [] for league in leagues}
    listed = members.filter(user__is_active=True, user__is_barred=False, user__is_bot=False)
    for league, user, name, joined_at in listed.values_list("league", "user", "user__username", "joined_at"):
        since = months.date_of(joined_at)
        scores = {
            date: points.score_of(rankings[league], result, skill, not grade_due)
            for date, result, skill, grade_due in played[user]
            if since <= date
        }
        found[league].append(_Entrant(user, name, scores))
    return found


def _stored(league: League, first: dt.date, last: dt.date) -> list[_Entrant]:
    entries = league.entries.filter(month=Month.of(first).first)
    played = Attempt.objects.filter(user__in=entries.values("user"), day__gte=first, day__lte=last)
    struck = set(played.exclude(strike_reason="").values_list("user", "day"))
    standing = entries.filter(Q(user=None) | Q(user__is_active=True, user__is_barred=False))
    rows = list(standing.order_by("id").values_list("user", "user__username", "places"))
    nameless = iter(told_apart([_("Anonymous") for user, *_rest in rows if user is None]))
    found = []
    for user, name, stored in rows:
        by_date = ((dt.date.fromisoformat(date), place) for date, place in stored.items())
        scores = {
            date: place for date, place in by_date if first <= date <= last and (user, date) not in struck
        }
        found.append(_Entrant(user, name or next(nameless), scores))
    return found
