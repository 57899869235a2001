"""What the slots on other pages need: the home page, a profile and an end screen."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from core.refusals import Forbidden
from core.wording import listed
from games.presentation.view import GameView
from games.services.loading import Viewer
from lobby.models import Member, RatingChange, TableGame
from lobby.presentation import TableView, view_of
from lobby.services import queue, ratings, seating, table_games

register = template.Library()
register.simple_tag(ratings.standing, name="rating_of")
register.simple_tag(queue.own_wait)
register.simple_tag(queue.game_played_meanwhile, name="game_played_meanwhile")


@register.filter
def people(members: list[Member], remark: str) -> SafeString:
    """A list of their names, with each one's `presence` or `label` in brackets, if they have one."""

    def shown(member: Member) -> SafeString:
        label = _("guest") if member.has_typed_name else _("bot") if member.user.is_bot else ""
        said = {"label": label, "presence": _("here now") if member.is_present else ""}[remark]
        return format_html("<bdi>{}</bdi>{}", member.called, said and f" ({said})")

    return mark_safe(listed(map(shown, members)))


@register.simple_tag
def table_of(game_id: str, viewer: Viewer) -> TableView | None:
    """Only for those who are at it: to anyone else, its code would give a seat."""
    code = table_games.code_of(game_id)
    view = view_of(seating.read(code), viewer) if code and viewer.pk else None
    if not (view and view.you):
        return None
    try:
        seating.check_open_to(view.table, viewer)
    except Forbidden:
        return None
    return view


@register.simple_tag
def chat_of(game_id: str) -> int | None:
    """The conversation of the game's table, for anyone: it decides for itself who may read it."""
    played = TableGame.objects.filter(game=game_id).select_related("table__room").first()
    return played.table.chat_id if played else None


@register.simple_tag
def rating_changes(view: GameView) -> list[tuple[str, RatingChange]]:
    changes = RatingChange.objects.filter(game=view.id).order_by("seat")
    return [(view.seats[each.seat].name, each) for each in changes]
