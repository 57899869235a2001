"""The live parts of a tournament's pages and end screens, and the one that keeps an entrant present."""

import time
from datetime import timedelta

from django.contrib.auth.models import AnonymousUser
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from games.presentation.board import Board
from games.services.loading import Viewer, load_many
from games.viewing import view_of
from live.pages import Page
from live.parts import RELOAD, Drawing, once, part
from tournaments.models import Entrant, Match, Status
from tournaments.presentation.now import Now, Role, entry_of, now_of, role_of
from tournaments.presentation.results import Results
from tournaments.services import alerts, entries
from tournaments.services.changes import place_of
from tournaments.services.progress import Progress, read_to_show

BOARDS_SHOWN = 4
BOARDS_EVERY_SECONDS = 5
# An entrant's screen is kept on from this long before a set start, and for this long after they join.
SOON = timedelta(hours=1)


@part("next", "tournament:{0}")
def next_step(page: Page, stamp: str, code: str, made_for: str = "", screen: str = "") -> Drawing:
    """`made_for` is the page's role, and is blank on an end screen. A big screen has no viewer."""
    so_far, viewer = once(read_to_show, code), AnonymousUser() if screen else page.viewer
    tournament, role = so_far.tournament, role_of(so_far, viewer)
    if made_for and made_for != str(role):
        return _for_a_new_role(so_far, viewer, made_for)
    now, wait = now_of(so_far, viewer), None
    if now.begins_in and tournament.begins_at:
        # To the moment, so that all pages come due together and share their reading.
        wait = (tournament.begins_at - timezone.now()).total_seconds()
    places = (alerts.page_of(code),) if tournament.status == Status.OPEN and role.is_in else ()
    return Drawing(once(_drawn_next, code, role, now, bool(screen)), places=places, again_in=wait)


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


@part("entries", "entrant:{user}")
def own_entries(page: Page, stamp: str, is_quiet: str = "") -> Drawing:
    """On every page. `is_quiet` is for one that says by itself whether the screen stays on."""
    own = list(entries.live(page.viewer).select_related("tournament"))
    stays_on = not is_quiet and any(map(_may_soon_be_seated, own))
    return Drawing(
        once(render_to_string, "tournaments/_waiting.html") if stays_on else "",
        places=tuple(place_of(entrant.tournament_id) for entrant in own),
        again_in=SOON.seconds / 12 if own else None,
    )


def _for_a_new_role(so_far: Progress, viewer: Viewer, made_for: str) -> Drawing:
    """At the start most pages are bound for a game, and loading them again first would delay them all."""
    tournament, own = so_far.tournament, entry_of(so_far, viewer)
    if tournament.status == Status.RUNNING and not tournament.round:
        return Drawing()
    if not made_for.startswith("open-1") or tournament.status == Status.FINISHED:
        return Drawing(go=RELOAD)
    if own is None or own.out:
        return Drawing(go=reverse("tournament", args=[tournament.code], query={"was": "in"}))
    seated = [each.match for each in so_far.draws[own.pk] if each.seat is not None]
    game = next((match.game_id for match in seated if match.state == "playing"), None)
    return Drawing(go=reverse("game", args=[game]) if game else RELOAD)


def _may_soon_be_seated(entrant: Entrant) -> bool:
    tournament, now = entrant.tournament, timezone.now()
    starts_soon = tournament.starts_at is not None and tournament.starts_at < now + SOON
    return tournament.status == Status.RUNNING or starts_soon or entrant.joined_at > now - SOON


def _results(code: str) -> Results:
    return Results(once(read_to_show, code))


def _drawn_next(code: str, role: Role, now: Now, is_screen: bool) -> str:
    so_far = once(read_to_show, code)
    present = sum(entrant.is_present for entrant in so_far.still_in) if role.status == Status.OPEN else None
    shared = {"tournament": so_far.tournament, "results": once(_results, code), "present": present}
    own = {"role": role, "now": now, "is_screen": is_screen}
    return render_to_string("tournaments/_next.html", shared | own)


def _drawn_results(code: str, is_screen: bool) -> str:
    results = once(_results, code)
    context = {"tournament": results.tournament, "results": results, "is_screen": is_screen}
    return render_to_string("tournaments/_results.html", context)


def _drawn_boards(code: str) -> tuple[str, bool]:
    """The first few games that are being played, and whether there are any. The rounds link to them all."""
    playing = Match.objects.filter(tournament=code, game__ending="").order_by("number")[:BOARDS_SHOWN]
    shown = []
    for loaded in load_many(list(playing.values_list("game", flat=True))):
        game, board = view_of(loaded, AnonymousUser()), Board.of(loaded.state)
        shown.append((game, board.ground(), board.pieces(game.state)))
    return render_to_string("tournaments/_boards.html", {"boards": shown}), bool(shown)
