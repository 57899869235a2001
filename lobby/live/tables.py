"""A table, and a room's tables and score."""

from contextlib import suppress

from django.template.loader import render_to_string
from django.urls import reverse

from accounts.presence import Place
from core.refusals import NotFound
from games.services.loading import Viewer
from live.pages import VISITOR, Page
from live.parts import Drawing, once, part
from lobby.models import Table
from lobby.presentation import view_of
from lobby.services import room_scores, room_tables, seating, tables
from lobby.services.table_games import code_of
from lobby.services.terms import usual_in
from rooms.services import access

# A table that everyone has walked away from leaves its room's page with no notice.
ROOM_DRAWN_EVERY_SECONDS = 60


@part("table", "table:{0}", "blocks:{user}")
def table(page: Page, stamp: str, code: str, made_for: str, after: str = "") -> Drawing:
    """`after` is the game whose end screen it is on. `made_for` is then a role, and else a `page_kind`."""
    found = once(seating.read, code)
    seating.check_open_to(found.table, page.viewer)
    member = found.member(page.viewer)
    if member and member.ready and found.table.game and page.state == "leaving":
        tables.withdraw(code, page.viewer)
    elif member and found.is_agreed and page.state == "looking":
        tables.start_if_agreed(code)
        if (started := seating.read(code)).is_running:
            return Drawing(go=reverse("game", args=[started.table.game_id]))
    viewer = page.viewer if member or found.keeps_out(page.viewer) else VISITOR
    return once(_table, code, viewer, made_for, after)


def _table(code: str, viewer: Viewer, made_for: str, after: str) -> Drawing:
    view = view_of(once(seating.read, code), viewer)
    role = made_for.partition("-")[0]
    if view.is_in_game and role != "playing":
        return Drawing(go=reverse("game", args=[view.table.game_id]))
    if made_for != (view.role if after else view.page_kind):
        return Drawing(go=reverse("table", args=[code], query={"was": role} if role == "seated" else None))
    return Drawing(
        render_to_string("lobby/_table.html", {"table": view.table, "seating": view, "after": after}),
        places=_places(view.table) if view.you else (),
        again_in=view.host_waited_for,
    )


@part("at-table")
def at_table(page: Page, stamp: str, game_id: str) -> Drawing:
    """Someone who has a table's game in view is at that table."""
    with suppress(NotFound):
        if (code := once(code_of, game_id)) and (found := once(seating.read, code)).member(page.viewer):
            return Drawing(places=_places(found.table))
    return Drawing()


def _places(table: Table) -> tuple[Place, ...]:
    """Someone at a room's table is in the room."""
    return seating.place_of(table.code), *([access.place_of(table.room_id)] if table.room_id else [])


@part("room-tables", "room-tables:{0}", "room:{0}")
def in_room(page: Page, stamp: str, room_id: str) -> Drawing:
    room = access.as_member_of(int(room_id), page.viewer).room
    shown = [view_of(each, page.viewer) for each in once(room_tables.shown_in, room.pk)]
    context = {"room": room, "tables": shown, "usual": once(usual_in, room.pk), "viewer": page.viewer}
    return Drawing(
        render_to_string("lobby/_room_tables.html", context | {"score": once(room_scores.lines, room.pk)}),
        again_in=ROOM_DRAWN_EVERY_SECONDS if shown and page.state == "looking" else None,
    )
