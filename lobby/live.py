"""The live parts of the lobby: a table, on its own page or on an end screen, and the wait in the queue."""

from contextlib import suppress
from math import ceil

from django.template.loader import render_to_string
from django.urls import reverse

from accounts.models import User
from core.refusals import NotFound
from games.services.loading import Viewer
from live.pages import VISITOR, Page
from live.parts import Drawing, once, part
from lobby.presentation import view_of
from lobby.services import queue, seating, tables
from lobby.services.pairing import QUEUE
from lobby.services.table_games import code_of


@part("table", "table:{0}")
def table(page: Page, stamp: str, code: str, role: str, after: str = "") -> Drawing:
    """`role` is whom the page was made for, and `after` the game whose end screen it is."""
    found = once(seating.read, code)
    member = found.member(page.viewer)
    if member and member.ready and found.table.game and page.state == "leaving":
        tables.withdraw(code, page.viewer)
    elif member and found.is_agreed and page.state == "looking":
        tables.start_if_agreed(code)
        if (started := seating.read(code)).is_running:
            return Drawing(go=reverse("game", args=[started.table.game_id]))
    viewer = page.viewer if member or found.keeps_out(page.viewer) else VISITOR
    return once(_table, code, viewer, role, after)


def _table(code: str, viewer: Viewer, role: str, after: str) -> Drawing:
    view = view_of(once(seating.read, code), viewer)
    if view.is_in_game:
        return Drawing(go=reverse("game", args=[view.table.game_id]))
    if view.role != role:
        return Drawing(go=reverse("table", args=[code], query={"was": role} if role == "seated" else None))
    return Drawing(
        render_to_string("lobby/_table.html", {"table": view.table, "seating": view, "after": after}),
        places=(seating.place_of(code),) if view.you else (),
        again_in=view.host_waited_for,
    )


@part("at-table")
def at_table(page: Page, stamp: str, game_id: str) -> Drawing:
    """Someone who has a table's game in view is at that table."""
    with suppress(NotFound):
        if (code := once(code_of, game_id)) and once(seating.read, code).member(page.viewer):
            return Drawing(places=(seating.place_of(code),))
    return Drawing()


@part("queue", QUEUE.name)
def wait(page: Page, stamp: str) -> Drawing:
    """A page that is out of sight learns the news too, but is paired with nobody."""
    is_looking, user = page.state == "looking", page.viewer
    ticket = once(queue.match if is_looking else queue.look, user) if isinstance(user, User) else None
    if ticket is None:
        return Drawing(once(render_to_string, "lobby/_queue.html"))
    if ticket.game:
        # The queue's page says so if the opponent is a computer.
        return Drawing(go=ticket.game.get_absolute_url() if ticket.game.has_clock else reverse("queue"))
    party = queue.party_of(ticket) if ticket.preset else [ticket]
    left, waited = queue.time_left(party), int(ticket.waited.total_seconds())
    context = {"ticket": ticket, "people": len(party), "left": max(1, ceil(left or 0)), "waited": waited}
    return Drawing(
        render_to_string("lobby/_queue.html", context | {"clock": f"{waited // 60}:{waited % 60:02}"}),
        places=(QUEUE,),
        again_in=left % 1 + 0.01 if is_looking and left is not None else None,
    )
