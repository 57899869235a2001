from typing import Any

from django import template

from accounts.models import User
from skill import presentation
from skill.services import ratings

register = template.Library()
register.simple_tag(presentation.rules_that_count)


@register.simple_tag
def skill_of(player: User) -> dict[str, Any] | None:
    if (found := ratings.of(player)) is None:
        return None
    moments = ratings.history(player.pk)
    chart = presentation.Chart(moments) if len(moments) > 1 else None
    return {"figure": presentation.Figure.of(found), "games": found.games, "chart": chart}
