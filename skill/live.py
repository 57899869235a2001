"""The line of an end screen that says what the game did to the viewer's rating."""

from django.template.loader import render_to_string

from live.pages import Page
from live.parts import Drawing, part
from skill.models import Performance
from skill.presentation import Figure
from skill.services import ratings


@part("skill", "skill:{user}")
def change(page: Page, stamp: str, game_id: str) -> Drawing:
    if page.viewer.pk is None:
        return Drawing("")
    row = Performance.objects.filter(seat__game=game_id, seat__user=page.viewer.pk).first()
    context: dict[str, object] = {"player": page.viewer, "is_waiting": row and row.due_at}
    if row and row.user_id and not row.due_at:
        figures = [Figure.of(moment.estimate) for moment in ratings.history(row.user_id, until=row)[-2:]]
        points = figures[-1].rating - figures[0].rating if len(figures) == 2 else None
        context |= {"figure": figures[-1] if figures else None, "points": points}
    return Drawing(render_to_string("skill/_change.html", context))
