"""What the templates of a tournament's live parts are given."""

from typing import Any

from games.services.loading import Viewer
from tournaments.models import Status, Tournament
from tournaments.presentation.now import Now, boards_of, now_of, stamp_of
from tournaments.presentation.results import results_of
from tournaments.presentation.view import TournamentView, view_of
from tournaments.services import entries

# Seconds between a page's requests. The usual one is well within the time for which a person is present.
USUAL_POLL = 5
QUICK_POLL = 2


def of_page(tournament: Tournament, viewer: Viewer, known_stamp: str | None = None) -> dict[str, Any]:
    """It leaves out the results if the page has them already."""
    view = view_of(tournament, viewer)
    now = now_of(tournament, view)
    stamp = stamp_of(tournament, now)
    # After the end, the headline is made from them.
    needs_results = stamp != known_stamp or view.status == Status.FINISHED
    return {
        "tournament": view,
        "now": now,
        "every": _seconds_to_poll(view, now, viewer),
        "boards": boards_of(now, viewer),
        "stamp": stamp,
        "results": results_of(tournament, view, viewer) if needs_results else None,
    }


def of_end_screen(tournament: Tournament, viewer: Viewer) -> dict[str, Any]:
    view = view_of(tournament, viewer)
    now = now_of(tournament, view)
    return {
        "tournament": view,
        "now": now,
        "every": _seconds_to_poll(view, now, viewer),
        "results": results_of(tournament, view, viewer) if view.status == Status.FINISHED else None,
    }


def _seconds_to_poll(view: TournamentView, now: Now, viewer: Viewer) -> int:
    """0 once there is nothing more to wait for."""
    if view.status == Status.FINISHED:
        return USUAL_POLL if now.is_grading or entries.may_soon_be_seated(viewer) else 0
    is_at_a_table = now.yours is not None and now.yours.ended_at is None
    return QUICK_POLL if is_at_a_table or (view.is_host and view.status == Status.OPEN) else USUAL_POLL
