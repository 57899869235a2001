"""What the daily's fragments need, wherever another app's page includes them."""

from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from core.wording import listed
from daily.models import Attempt, Day
from daily.presentation import cards, leagues, words
from daily.services.leagues.points import Row

register = template.Library()
register.simple_tag(lambda request: cards.Today(request), name="daily_today")
register.simple_tag(cards.result_of, name="daily_result")
register.simple_tag(cards.record_of, name="daily_record")
register.simple_tag(leagues.own_ranks, name="daily_ranks")
register.simple_tag(leagues.today_in, name="daily_today_in")
register.filter("in_words", words.result)
register.filter("why_struck", words.struck)


@register.filter
def names(rows: list[Row]) -> SafeString:
    return mark_safe(listed(format_html("<bdi>{}</bdi>", row.name) for row in rows))


@register.simple_tag
def daily_day(game_id: str) -> Any:
    """The date and number of the day whose dice the game uses."""
    return Day.objects.filter(dice__games=game_id).values("date", "number").first()


@register.simple_tag
def daily_attempt_id(game_id: str) -> int | None:
    return Attempt.objects.filter(game=game_id).values_list("id", flat=True).first()
