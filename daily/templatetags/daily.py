"""What the daily's fragments need, wherever another app's page includes them."""

import datetime as dt
from typing import Any

from django import template
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from accounts.models import User
from core.wording import listed
from daily.models import Attempt, Day
from daily.presentation import cards, plots, words
from daily.presentation.leagues import standings
from daily.services import scores, streaks
from daily.services.leagues import access
from daily.services.leagues.tables import MonthRow

PLOTTED_DAYS = 60
RECENT_DAYS = 5
LEAGUES_SHOWN = 5

register = template.Library()
register.simple_tag(cards.today, name="daily_today")
register.simple_tag(cards.countdown, name="daily_countdown")
register.simple_tag(cards.result_of, name="daily_result")
register.filter("in_words", words.result)
register.filter("why_struck", words.struck)


@register.filter
def names(rows: list[MonthRow]) -> SafeString:
    return mark_safe(listed(format_html("<bdi>{}</bdi>", row.name) for row in rows))


@register.simple_tag
def daily_day(game_id: str) -> Any:
    """The date and number of the day whose dice the game uses."""
    return Day.objects.filter(dice__games=game_id).values("date", "number").first()


@register.simple_tag
def daily_record(request: HttpRequest, player: User) -> dict[str, Any]:
    """A player's streaks, accuracy and latest results. Only they see what was struck, and why."""
    finished = Attempt.objects.filter(user=player).exclude(outcome="").order_by("-day_id")
    standing = finished.filter(strike_reason="")
    graded = standing.filter(skill__isnull=False).values_list("day_id", "skill")[:PLOTTED_DAYS]
    points = plots.trend([(date, scores.accuracy_of(skill or 0)) for date, skill in graded][::-1])
    is_own = request.user.pk == player.pk
    return {
        "streaks": streaks.of(player.pk),
        "points": points,
        "mean": sum(point.accuracy for point in points) / len(points) if points else None,
        "recent": list(standing.select_related("day")[:RECENT_DAYS]),
        "struck": list(finished.exclude(strike_reason="").select_related("day")) if is_own else [],
        "is_own": is_own,
    }


@register.simple_tag
def daily_attempt_id(game_id: str) -> int | None:
    return Attempt.objects.filter(game=game_id).values_list("id", flat=True).first()


@register.simple_tag
def daily_leagues(request: HttpRequest, date: dt.date) -> list[standings.OwnLeague]:
    return standings.own_leagues(request.user, date, LEAGUES_SHOWN)


@register.simple_tag
def daily_owned_leagues(request: HttpRequest) -> list[tuple[str, bool]]:
    """The name of each league that the viewer owns, and whether it has another member."""
    owned = access.memberships_of(request.user).filter(is_owner=True)
    return [(each.league.name, access.members_of(each.league).count() > 1) for each in owned]
