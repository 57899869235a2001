"""A room's days and months. Each takes a few queries, which read only its members' rows.

An open month is read from the members' attempts, those of guests too, and a settled one from its entries.
Both leave out what a moderator has ruled out, so a strike, a bar or undoing one needs no step here.
"""

import datetime as dt
from collections.abc import Sequence

from django.db.models import Q
from django.utils.translation import gettext as _

from daily.models import Attempt
from daily.services.leagues import points, settling
from daily.services.leagues.months import Month
from daily.services.leagues.points import Row
from games.typed_names import told_apart
from rooms.models import Room
from rooms.services import access

IN_GOOD_STANDING = Q(user__is_active=True, user__is_barred=False)
COUNTED = Q(ranked=True, score__isnull=False, strike_reason="")


def of_day(rooms: Sequence[Room], date: dt.date) -> dict[int, list[Row]]:
    """By room, the members who have finished that day's game. One that awaits its accuracy has 0 points."""
    found = _rows(rooms, date, date)
    return {room: points.ranked([row for row in rows if row.scores]) for room, rows in found.items()}


def of_month(room: Room, month: Month) -> list[Row]:
    """Every member of that month, with those who have not played."""
    return points.ranked(_rows([room], month.first, month.last)[room.id])


def champions(room: Room, month: Month) -> list[Row] | None:
    """None until the month is settled."""
    return leaders(of_month(room, month)) if settling.is_settled(room, month) else None


def leaders(rows: Sequence[Row]) -> list[Row]:
    """Those who share first place. A month in which nobody played has none."""
    return [row for row in rows if row.rank == 1 and row.points]


def _rows(rooms: Sequence[Room], first: dt.date, last: dt.date) -> dict[int, list[Row]]:
    month = Month.of(first)
    stored = {each.id: _stored(each, first, last) for each in rooms if settling.is_settled(each, month)}
    others = [each for each in rooms if each.id not in stored]
    people = IN_GOOD_STANDING & Q(user__is_bot=False)
    found = stored | points.played(others, first, last, people, COUNTED)
    for room_id, rows in found.items():
        _name_guests(room_id, [row for row in rows if row.is_guest])
    return found


def _name_guests(room_id: int, guests: Sequence[Row]) -> None:
    if guests:
        members = access.named_members(room_id)
        names = access.former_guests(room_id, members) | {each.user_id: each.called for each in members}
        for row in guests:
            row.called = names.get(row.user_id or 0, "")


def _stored(room: Room, first: dt.date, last: dt.date) -> list[Row]:
    entries = room.entries.filter(month=Month.of(first).first)
    played = Attempt.objects.filter(user__in=entries.values("user"), day__gte=first, day__lte=last)
    struck = set(played.exclude(strike_reason="").values_list("user", "day"))
    standing = entries.filter(Q(user=None) | IN_GOOD_STANDING)
    rows = list(standing.order_by("id").values_list("user", "user__username", "user__is_guest", "places"))
    nameless = iter(told_apart([_("Anonymous") for user, *_rest in rows if user is None]))
    found = []
    for user, name, is_guest, stored in rows:
        by_date = ((dt.date.fromisoformat(date), place) for date, place in stored.items())
        scores = {
            date: place for date, place in by_date if first <= date <= last and (user, date) not in struck
        }
        found.append(Row(user, name or "", bool(is_guest), scores, called="" if name else next(nameless)))
    return found
