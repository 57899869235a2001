"""The replay and review of a finished game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from core import limits
from games.presentation.replay import Replay
from games.presentation.view import view_of
from games.services.loading import load_for
from study.presentation.analysis import Analysis
from study.services import reviews


@require_safe
@never_cache
def review(request: HttpRequest, game_id: str) -> HttpResponse:
    """The page itself queues nothing, so a link preview or a crawler costs no review."""
    loaded = load_for(game_id, request.user)
    view, steps = view_of(loaded, request.user), list(loaded.steps())
    # A house game still has its replay and its dice.
    data = None if view.ending and not view.master_covers else reviews.stored(loaded)
    context = {"view": view, "replay": Replay(view, steps), "analysis": data and Analysis(view, steps, data)}
    return render(request, "study/review.html", context)


@require_safe
@never_cache
def analysis(request: HttpRequest, game_id: str) -> HttpResponse:
    """The review's fragment, or 204 while it is being worked out."""
    loaded = load_for(game_id, request.user)
    data = reviews.ask(loaded, lambda: limits.check("reviews", request))
    if data is None:
        return HttpResponse(status=204)
    view = view_of(loaded, request.user)
    return render(request, "study/_analysis.html", {"analysis": Analysis(view, list(loaded.steps()), data)})
