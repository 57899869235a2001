"""The replay and review of a finished game, and its record."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.engine import record
from games.presentation.analysis import Analysis
from games.presentation.replay import Replay
from games.presentation.view import view_of
from games.services import reviews
from games.services.table import load_for


@require_safe
@never_cache
def review(request: HttpRequest, game_id: str) -> HttpResponse:
    """The page itself queues nothing, so a link preview or a crawler costs no review."""
    table = load_for(game_id, request.user)
    view, steps, data = view_of(table, request.user), list(table.steps()), reviews.stored(table)
    context = {"view": view, "replay": Replay(view, steps), "analysis": data and Analysis(view, steps, data)}
    return render(request, "games/review.html", context)


@require_safe
@never_cache
def analysis(request: HttpRequest, game_id: str) -> HttpResponse:
    """The review's fragment, or 204 while it is being worked out."""
    table = load_for(game_id, request.user)
    data = reviews.ask(table, request)
    if data is None:
        return HttpResponse(status=204)
    view = view_of(table, request.user)
    return render(request, "games/_analysis.html", {"analysis": Analysis(view, list(table.steps()), data)})


@require_safe
@never_cache
def download(request: HttpRequest, game_id: str) -> HttpResponse:
    content = record.to_json(load_for(game_id, request.user).record())
    return JsonResponse(
        content, headers={"Content-Disposition": f'attachment; filename="ludo-{game_id}.json"'}
    )
