"""The live parts of a tournament's pages and end screens, and the one that keeps an entrant present."""

import time
from datetime import timedelta

from django.contrib.auth.models import AnonymousUser
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from live.pages import Page
from live.parts import RELOAD, Drawing, once, part
from tournaments.models import Entrant, Status
from tournaments.presentation.now import boards_of, now_of
from tournaments.presentation.results import Results, results_of
from tournaments.presentation.view import Snapshot, view_of
from tournaments.services import entries
from tournaments.services.changes import find, place_of

BOARDS_EVERY_SECONDS = 5
# An entrant's screen is kept on from this long before a set start, and for this long after they join.
SOON = timedelta(hours=1)


@part("next", "tournament:{0}")
def next_step(page: Page, stamp: str, code: str, role: str = "", screen: str = "") -> Drawing:
    """`role` is whom the page was made for, and is blank on an end screen. A big screen has no viewer."""
    snapshot = once(_snapshot, code)
    view = view_of(snapshot, AnonymousUser() if screen else page.viewer)
    if role and view.role != role:
        has_left = role.startswith("open-1") and view.you is None
        return Drawing(go=reverse("tournament", args=[code], query={"was": "in"}) if has_left else RELOAD)
    now = now_of(snapshot, view)
    results = once(_results, code) if view.status == Status.FINISHED else None
    rank = results.rank_of(view.you.id) if results and view.you else None
    context = {
        "tournament": view,
        "now": now,
        "results": results,
        "your_rank": rank,
        "is_screen": bool(screen),
    }
    return Drawing(render_to_string("tournaments/_next.html", context), again_in=now.begins_in or None)


@part("results", "tournament:{0}")
def results(page: Page, stamp: str, code: str, screen: str = "") -> Drawing:
    """The page's own script marks its viewer's rows."""
    return Drawing(once(_drawn_results, code, bool(screen)))


@part("boards", "tournament:{0}")
def boards(page: Page, stamp: str, code: str) -> Drawing:
    html, are_playing = once(_drawn_boards, code)
    # All pages come due at the same moment, and so share a drawing.
    wait = BOARDS_EVERY_SECONDS - time.time() % BOARDS_EVERY_SECONDS
    return Drawing(html, again_in=wait if are_playing and page.state == "looking" else None)


@part("entries", "user:{user}")
def own_entries(page: Page, stamp: str, is_quiet: str = "") -> Drawing:
    """On every page. `is_quiet` is for one that says by itself whether the screen stays on."""
    own = list(entries.live(page.viewer).select_related("tournament"))
    stays_on = not is_quiet and any(map(_may_soon_be_seated, own))
    return Drawing(
        render_to_string("tournaments/_waiting.html") if stays_on else "",
        places=tuple(place_of(entrant.tournament_id) for entrant in own),
    )


def _may_soon_be_seated(entrant: Entrant) -> bool:
    tournament, now = entrant.tournament, timezone.now()
    starts_soon = tournament.starts_at is not None and tournament.starts_at < now + SOON
    return tournament.status == Status.RUNNING or starts_soon or entrant.joined_at > now - SOON


def _snapshot(code: str) -> Snapshot:
    return Snapshot(find(code))


def _results(code: str) -> Results:
    return results_of(once(_snapshot, code))


def _drawn_results(code: str, is_screen: bool) -> str:
    view = view_of(once(_snapshot, code), AnonymousUser())
    context = {"tournament": view, "results": once(_results, code), "is_screen": is_screen}
    return render_to_string("tournaments/_results.html", context)


def _drawn_boards(code: str) -> tuple[str, bool]:
    playing = boards_of(code)
    return render_to_string("tournaments/_boards.html", {"boards": playing}), bool(playing)
