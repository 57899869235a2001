"""What the slots on other pages need: the home page, a profile and an end screen."""

from django import template
from django.db.models import Q
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from accounts.models import User
from core.wording import listed
from games.presentation.view import GameView
from games.services.loading import Viewer
from lobby.models import Member
from lobby.presentation import PersonView, TableView, view_of
from lobby.services import ratings, seating, table_games

TABLES_SHOWN = 3

register = template.Library()


@register.filter
def people(persons: list[PersonView], remark: str) -> SafeString:
    """A list of their names. `remark` is the property to show in brackets after each, unless it is blank."""
    items = [(each.name, getattr(each, remark)) for each in persons]
    return mark_safe(
        listed(format_html("<bdi>{}</bdi>{}", name, said and f" ({said})") for name, said in items)
    )


@register.simple_tag
def rating_of(player: User) -> ratings.Standing | None:
    return ratings.standing(player)


@register.simple_tag
def own_tables(viewer: Viewer) -> list[TableView]:
    """The person's latest tables with friends. One whose game is running is listed as that game."""
    members = Member.objects.filter(user=viewer.pk, gone="").exclude(table__game__ending="")
    wanted = members.filter(Q(table__by_consent=False) | Q(table__games_started=0))
    codes = wanted.order_by("-table__used_at").values_list("table_id", flat=True)[:TABLES_SHOWN]
    return [view_of(seating.read(code), viewer) for code in codes] if viewer.pk else []


@register.simple_tag
def table_of(view: GameView, viewer: Viewer) -> TableView | None:
    """Only for those who are at it: to anyone else, its code would give a seat."""
    code = table_games.code_of(view.id)
    table = view_of(seating.read(code), viewer) if code else None
    return table if table and table.is_member else None


@register.simple_tag
def rating_changes(view: GameView) -> list[dict[str, object]]:
    """The points are the difference of the rounded ratings, so that what is shown adds up."""
    return [
        {
            "name": view.seats[change.seat].name,
            "rating": round(change.after),
            "points": round(change.after) - round(change.before),
            "provisional": change.provisional,
        }
        for change in ratings.changes(view.id)
    ]
