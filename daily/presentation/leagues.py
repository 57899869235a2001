"""A league's day, month and news as one member sees them, and a player's list of leagues."""

import datetime as dt

from django.utils.translation import gettext as _

from daily.models import ONE_DAY, Attempt, Membership, RankedBy
from daily.services import boards, days
from daily.services.leagues import access, comparing, months, points, settling, tables
from daily.services.leagues.months import Month
from daily.services.leagues.points import Row
from games.services.loading import Viewer


class DayTable:
    """With `most`, it has only so many rows besides the viewer's own."""

    def __init__(self, own: Membership, date: dt.date, most: int | None = None) -> None:
        league, rows = own.league, tables.of_day([own.league], date)[own.league_id]
        shown = _top(rows, own, most)
        played = Attempt.objects.filter(user__in=[own.user_id, *(row.user_id for row in shown)], day=date)
        attempts: dict[int | None, Attempt] = {attempt.user_id: attempt for attempt in played}
        self.date, self.count, self.ranked_by = date, len(rows), points.ranking_in(league, Month.of(date))
        self.rows = [(row, attempts.get(row.user_id)) for row in shown]
        self.awaits_accuracy = any(not row.points for row in rows)
        self.earlier = date - ONE_DAY if date > league.created_at.date() else None
        self.later = date + ONE_DAY if date < days.today() else None
        mine = attempts.get(own.user_id)
        self.is_to_play = date == days.today() and not (mine and mine.outcome)
        self.why_shut = comparing.why_shut(mine, date)
        # Why the viewer's own result does not count.
        is_unlisted = mine and mine.outcome and not mine.listed
        self.note = boards.why_unlisted(mine, mine.score) if mine and is_unlisted else None


class MonthTable:
    def __init__(self, own: Membership, month: Month, most: int | None = None) -> None:
        league, rows = own.league, tables.of_month(own.league, month)
        self.month, self.count, self.ranked_by = month, len(rows), points.ranking_in(league, month)
        self.rows = _top(rows, own, most)
        self.earlier = month.previous if month > Month.of(league.created_at) else None
        self.later = month.next if month < months.current() else None
        self.is_settled = settling.is_settled(league, month)
        self.champions = tables.leaders(rows) if self.is_settled else []


def own_leagues(
    viewer: Viewer, date: dt.date, most: int | None = None
) -> list[tuple[Membership, Row | None, int]]:
    """The viewer's memberships, the newest first, each with their row of that day and how many are ranked."""
    own = list(access.memberships_of(viewer)[:most]) if viewer.pk else []
    by_league = tables.of_day([each.league for each in own if not each.league.close_reason], date)
    found = []
    for each in own:
        ranked = [row for row in by_league.get(each.league_id, []) if row.points]
        found.append((each, next((row for row in ranked if row.user_id == viewer.pk), None), len(ranked)))
    return found


def news(own: Membership) -> list[str]:
    """What has changed since the member last opened the league."""
    told = []
    if own.ranking_is_news and own.league.ranked_by == RankedBy.ACCURACY:
        told.append(_("The owner changed the ranking. This league’s days are now ranked by accuracy."))
    elif own.ranking_is_news:
        told.append(_("The owner changed the ranking. This league’s days are now ranked by result."))
    if own.owner_is_news and own.is_owner:
        told.append(_("You are now the owner of this league."))
    elif own.owner_is_news:
        owners = access.members_of(own.league).filter(is_owner=True).values_list("user__username", flat=True)
        told += [_("The owner of this league is now %(name)s.") % {"name": name} for name in owners]
    return told


def _top(rows: list[Row], own: Membership, most: int | None) -> list[Row]:
    """The first rows, and the viewer's own wherever it is."""
    return rows if most is None else rows[:most] + [row for row in rows[most:] if row.user_id == own.user_id]
