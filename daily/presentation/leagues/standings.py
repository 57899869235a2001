"""A league's day and month as one member sees them, and a player's list of leagues."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from accounts.models import User
from daily.models import ONE_DAY, League
from daily.services import boards, days
from daily.services.leagues import access, comparing, months, settling, tables
from daily.services.leagues.months import Month
from daily.services.leagues.tables import DayRow, MonthRow
from games.services.loading import Viewer

Row = TypeVar("Row", DayRow, MonthRow)


@dataclass(frozen=True, slots=True)
class DayView:
    date: dt.date
    rows: list[DayRow]
    count: int
    earlier: dt.date | None
    later: dt.date | None
    # Whether the viewer can still start or finish this day's game.
    is_to_play: bool
    # Why the viewer cannot open the other members' games yet.
    why_shut: str | None
    awaits_accuracy: bool
    # Why the viewer's own result does not count.
    note: str | None


@dataclass(frozen=True, slots=True)
class MonthView:
    month: Month
    rows: list[MonthRow]
    count: int
    earlier: Month | None
    later: Month | None
    is_settled: bool
    # Empty until the month is settled.
    champions: list[MonthRow]


@dataclass(frozen=True, slots=True)
class OwnLeague:
    league: League
    is_owner: bool
    has_news: bool
    place: tables.Place | None


def day_view(league: League, viewer: User, date: dt.date, most: int | None = None) -> DayView:
    rows, own, today = tables.of_day(league, date), comparing.finished_attempt(viewer, date), days.today()
    return DayView(
        date=date,
        rows=_top(rows, viewer, most),
        count=len(rows),
        earlier=date - ONE_DAY if date > months.date_of(league.created_at) else None,
        later=date + ONE_DAY if date < today else None,
        is_to_play=own is None and date == today,
        why_shut=None if comparing.may_open_games(own, date) else comparing.why_shut(viewer, date),
        awaits_accuracy=any(row.rank is None for row in rows),
        note=boards.why_unlisted(own, own.score) if own and not own.listed else None,
    )


def month_view(league: League, viewer: User, month: Month, most: int | None = None) -> MonthView:
    is_settled, rows = settling.is_settled(league, month), tables.of_month(league, month)
    return MonthView(
        month=month,
        rows=_top(rows, viewer, most),
        count=len(rows),
        earlier=month.previous if month > Month.at(league.created_at) else None,
        later=month.next if month < months.current() else None,
        is_settled=is_settled,
        champions=tables.leaders(rows) if is_settled else [],
    )


def own_leagues(viewer: Viewer, date: dt.date, most: int | None = None) -> list[OwnLeague]:
    """The viewer's leagues, the newest first, with their place in each on that day."""
    own = list(access.memberships_of(viewer)[:most]) if viewer.pk else []
    still_open = [each.league for each in own if not each.league.close_reason]
    places = tables.places(still_open, viewer.pk, date) if viewer.pk and still_open else {}
    return [
        OwnLeague(
            each.league, each.is_owner, each.ranking_is_news or each.owner_is_news, places.get(each.league_id)
        )
        for each in own
    ]


def _top(rows: Sequence[Row], viewer: User, most: int | None) -> list[Row]:
    """The first rows, and the viewer's own wherever it is."""
    return [row for index, row in enumerate(rows) if most is None or index < most or row.user_id == viewer.pk]
