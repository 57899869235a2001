"""The wait in the queue, on its own page and on any other."""

from functools import partial
from math import ceil

from django.template.loader import render_to_string
from django.urls import reverse

from accounts.models import User
from live.pages import Page
from live.parts import Drawing, once, part
from lobby.services import queue
from lobby.services.pairing import QUEUE

_match = partial(queue.match, needs_a_person=True)


@part("queue", QUEUE.name)
def wait(page: Page, stamp: str) -> Drawing:
    """A page that is out of sight learns the news too, but is paired with nobody."""
    is_looking, user = page.state == "looking", page.viewer
    ticket = once(_match if is_looking else queue.look, user) if isinstance(user, User) else None
    if ticket is None:
        return Drawing(go=reverse("lobby"))
    if ticket.game:
        return Drawing(go=ticket.game.get_absolute_url())
    party = queue.party_of(ticket)
    if is_looking and party.is_ready:
        return Drawing(go=reverse("queue"), places=(QUEUE,))
    left, waited = party.time_left, int(ticket.waited.total_seconds())
    context = {"ticket": ticket, "party": party, "left": None if left is None else max(1, ceil(left))}
    timer = {"waited": waited, "clock": f"{waited // 60}:{waited % 60:02}"}
    return Drawing(
        render_to_string("lobby/_queue.html", context | timer),
        places=(QUEUE,),
        again_in=left % 1 + 0.01 if is_looking and left is not None else None,
    )


@part("searching", QUEUE.name)
def searching(page: Page, stamp: str) -> Drawing:
    """It keeps the wait going, or says that it is over. The call comes as it does for any game."""
    is_looking, user = page.state == "looking", page.viewer
    if not isinstance(user, User):
        return Drawing("")
    if (ticket := once(queue.held_elsewhere, user)) is None:
        is_over = once(queue.has_ticket_with_no_game, user)
        return Drawing(once(render_to_string, "lobby/_search_over.html") if is_over else "")
    if is_looking and getattr(once(_match, user), "game", None):
        return Drawing("")
    party = queue.party_of(ticket)
    left = None if party.is_alone else party.time_left
    return Drawing(
        once(render_to_string, "lobby/_searching.html"),
        places=(QUEUE,),
        again_in=left if left and left > 0 else (queue.HELD_ELSEWHERE_FOR - ticket.waited).total_seconds(),
    )
