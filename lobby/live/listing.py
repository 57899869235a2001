"""The lobby, and its line on the home page.

They follow no topic, since a crowd changes all the time. Instead all pages come due at the same moment, and
share one reading and, unless a block or their own wait sets them apart, one drawing.
"""

import time
from collections.abc import Callable

from django.template.loader import render_to_string

from games.viewing import view_of
from live.pages import VISITOR, Page
from live.parts import Drawing, once, part
from lobby.services import listing
from lobby.services.listing import Lobby

EVERY_SECONDS = 3


@part("lobby")
def lobby(page: Page, stamp: str) -> Drawing:
    return _drawing(page, listing.read, "lobby/_lobby.html")


@part("people")
def people(page: Page, stamp: str) -> Drawing:
    return _drawing(page, listing.read_people, "lobby/_people.html")


def _drawing(page: Page, read: Callable[[], Lobby], template: str) -> Drawing:
    found, user_id = once(read), page.viewer.pk
    # The viewer is here, even before their page has said so, and even with no identity.
    others = len(found.here) - (user_id in found.here)
    own_wait = user_id if user_id in once(_waiting_ids, found) else None
    wait = EVERY_SECONDS - time.time() % EVERY_SECONDS
    return Drawing(
        once(_drawn, template, found, others, found.hidden_from(user_id), own_wait),
        again_in=wait if page.state == "looking" else None,
    )


def _waiting_ids(found: Lobby) -> set[int]:
    return {ticket.user_id for ticket in found.waiting}


def _drawn(template: str, found: Lobby, others: int, hidden: frozenset[int], own_wait: int | None) -> str:
    seen = found.without(hidden)
    context = {
        "lobby": seen,
        "others": others,
        "people": others + 1,
        "waiting": [ticket for ticket in seen.waiting if ticket.user_id != own_wait],
        "games": [once(view_of, loaded, VISITOR) for loaded in seen.games],
    }
    return render_to_string(template, context)
