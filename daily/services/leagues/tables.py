"""A league's days and months. Each takes a few queries, which read only its members' rows.

An open month is read from the attempts that the leaderboards list, and a settled one from its entries.
Both leave out what a moderator has ruled out, so a strike, a bar or undoing one needs no step here.
"""

import datetime as dt
from collections.abc import Sequence

from django.db.models import Q
from django.utils.translation import gettext as _

from daily.models import Attempt, League
from daily.services.leagues import points, settling
from daily.services.leagues.months import Month
from daily.services.leagues.points import Row
from games.typed_names import told_apart

IN_GOOD_STANDING = Q(user__is_active=True, user__is_barred=False)


def of_day(leagues: Sequence[League], date: dt.date) -> dict[int, list[Row]]:
    """By league, the members who have finished that day's game. One that awaits its accuracy has 0 points."""
    found = _rows(leagues, date, date)
    return {league: points.ranked([row for row in rows if row.scores]) for league, rows in found.items()}


def of_month(league: League, month: Month) -> list[Row]:
    """Every member of that month, with those who have not played."""
    return points.ranked(_rows([league], month.first, month.last)[league.id])


def champions(league: League, month: Month) -> list[Row] | None:
    """None until the month is settled."""
    return leaders(of_month(league, month)) if settling.is_settled(league, month) else None


def leaders(rows: Sequence[Row]) -> list[Row]:
    """Those who share first place. A month in which nobody played has none."""
    return [row for row in rows if row.rank == 1 and row.points]


def _rows(leagues: Sequence[League], first: dt.date, last: dt.date) -> dict[int, list[Row]]:
    month = Month.of(first)
    stored = {each.id: _stored(each, first, last) for each in leagues if settling.is_settled(each, month)}
    others = [each for each in leagues if each.id not in stored]
    people = IN_GOOD_STANDING & Q(user__is_bot=False)
    return stored | points.played(others, first, last, people, Q(listed=True))


def _stored(league: League, first: dt.date, last: dt.date) -> list[Row]:
    entries = league.entries.filter(month=Month.of(first).first)
    played = Attempt.objects.filter(user__in=entries.values("user"), day__gte=first, day__lte=last)
    struck = set(played.exclude(strike_reason="").values_list("user", "day"))
    standing = entries.filter(Q(user=None) | IN_GOOD_STANDING)
    rows = list(standing.order_by("id").values_list("user", "user__username", "places"))
    nameless = iter(told_apart([_("Anonymous") for user, *_rest in rows if user is None]))
    found = []
    for user, name, stored in rows:
        by_date = ((dt.date.fromisoformat(date), place) for date, place in stored.items())
        scores = {
            date: place for date, place in by_date if first <= date <= last and (user, date) not in struck
        }
        found.append(Row(user, name or next(nameless), scores))
    return found
