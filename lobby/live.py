"""The live parts of the lobby: a table, on its own page or on an end screen, and the wait in the queue."""

from contextlib import suppress
from math import ceil

from django.contrib.auth.models import AnonymousUser
from django.template.loader import render_to_string
from django.urls import reverse

from accounts.models import User
from core.refusals import NotFound
from games.services.loading import Viewer
from live.pages import Page
from live.parts import Drawing, once, part
from lobby.presentation import view_of
from lobby.services import queue, seating, tables
from lobby.services.pairing import QUEUE
from lobby.services.table_games import code_of

_VISITOR = AnonymousUser()


@part("table", "table:{0}")
def table(page: Page, stamp: str, code: str, role: str, after: str = "") -> Drawing:
    """`role` is whom the page was made for, and `after` the game whose end screen it is."""
    found = once(seating.read, code)
    member = found.member(page.viewer)
    if member and member.ready and found.table.game and page.state == "leaving":
        tables.withdraw(code, page.viewer)
    elif member and found.is_agreed and page.state == "looking":
        game = tables.start_if_agreed(code).table.game
        if game and not game.ending:
            return Drawing(go=game.get_absolute_url())
    return once(
        _table, code, page.viewer if member or found.is_removed(page.viewer) else _VISITOR, role, after
    )


def _table(code: str, viewer: Viewer, role: str, after: str) -> Drawing:
    found = once(seating.read, code)
    view = view_of(found, viewer)
    if view.is_in_game:
        return Drawing(go=reverse("game", args=[view.game]))
    if view.role != role:
        return Drawing(go=reverse("table", args=[code], query={"was": role} if role == "seated" else None))
    host_is_away = bool(found.seated) and not found.is_present(found.seated[0])
    wait = found.host_waited_for.total_seconds()
    return Drawing(
        render_to_string("lobby/_table.html", {"table": view, "after": after}),
        places=(seating.place_of(code),) if view.is_member else (),
        again_in=wait if host_is_away and wait > 0 else None,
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
    place = queue.IDLE
    if isinstance(page.viewer, User):
        place = once(queue.match if page.state == "looking" else queue.look, page.viewer)
    if place.game:
        # The queue's page says so if the opponent is a computer.
        return Drawing(go=place.game.get_absolute_url() if place.game.has_clock else reverse("queue"))
    left = queue.FALLBACK_AFTER.total_seconds() - place.longest_wait
    is_waiting = place.status == "waiting"
    counts_down = is_waiting and page.state == "looking" and (bool(place.preset) or not place.keep_waiting)
    minutes, seconds = divmod(int(place.waited), 60)
    context = {"place": place, "waited": f"{minutes}:{seconds:02}", "left": max(1, ceil(left))}
    return Drawing(
        render_to_string("lobby/_queue.html", context),
        places=(QUEUE,) if is_waiting else (),
        again_in=left % 1 + 0.01 if counts_down else None,
    )
