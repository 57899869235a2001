"""A room's day and month as one member sees them, and a player's rank in each of their rooms."""

import datetime as dt

from daily.models import ONE_DAY, Attempt
from daily.services import boards, days
from daily.services.leagues import comparing, months, points, settling, tables
from daily.services.leagues.months import Month
from daily.services.leagues.points import Row
from games.services.loading import Viewer
from rooms.models import Membership
from rooms.services import access


class DayTable:
    """With `most`, it has only so many rows besides the viewer's own."""

    def __init__(self, own: Membership, date: dt.date, most: int | None = None) -> None:
        room, rows = own.room, tables.of_day([own.room], date)[own.room_id]
        shown = _top(rows, own, most)
        played = Attempt.objects.filter(user__in=[own.user_id, *(row.user_id for row in shown)], day=date)
        attempts: dict[int | None, Attempt] = {attempt.user_id: attempt for attempt in played}
        self.date, self.count, self.ranked_by = date, len(rows), points.ranking_in(room, Month.of(date))
        self.rows = [(row, attempts.get(row.user_id)) for row in shown]
        self.awaits_accuracy = any(not row.points for row in rows)
        self.earlier = date - ONE_DAY if date > room.created_at.date() else None
        self.later = date + ONE_DAY if date < days.today() else None
        mine = attempts.get(own.user_id)
        self.is_to_play = date == days.today() and not (mine and mine.outcome)
        self.why_shut = comparing.why_shut(mine, date)
        # Why the viewer's own result does not count.
        is_counted = any(row.user_id == own.user_id for row in rows)
        is_unlisted = mine and mine.outcome and not mine.listed and not is_counted
        self.note = boards.why_unlisted(mine, mine.score) if mine and is_unlisted else None


class MonthTable:
    def __init__(self, own: Membership, month: Month, most: int | None = None) -> None:
        room, rows = own.room, tables.of_month(own.room, month)
        self.month, self.count, self.ranked_by = month, len(rows), points.ranking_in(room, month)
        self.rows = _top(rows, own, most)
        self.earlier = month.previous if month > Month.of(room.created_at) else None
        self.later = month.next if month < months.current() else None
        self.is_settled = settling.is_settled(room, month)
        self.champions = tables.leaders(rows) if self.is_settled else []


def own_ranks(
    viewer: Viewer, date: dt.date, most: int | None = None
) -> list[tuple[Membership, Row | None, int]]:
    """The viewer's memberships, the newest first, each with their row of that day and how many are ranked."""
    own = list(access.memberships_of(viewer)[:most]) if viewer.pk else []
    by_room = tables.of_day([each.room for each in own if not each.room.close_reason], date)
    found = []
    for each in own:
        ranked = [row for row in by_room.get(each.room_id, []) if row.points]
        found.append((each, next((row for row in ranked if row.user_id == viewer.pk), None), len(ranked)))
    return found


def today_in(own: Membership) -> tuple[list[Row], int]:
    """Those who lead today's table, and how many have played."""
    rows = tables.of_day([own.room], days.today())[own.room_id]
    return tables.leaders(rows), len(rows)


def _top(rows: list[Row], own: Membership, most: int | None) -> list[Row]:
    """The first rows, and the viewer's own wherever it is."""
    return rows if most is None else rows[:most] + [row for row in rows[most:] if row.user_id == own.user_id]
