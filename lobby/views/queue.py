"""The page on which a person waits for an opponent."""

from math import ceil

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts import guests
from accounts.models import User
from core import limits
from games.models import Game
from lobby import origins
from lobby.services import queue


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    """A POST joins. A GET only keeps a place that the visitor already has."""
    if request.method == "POST":
        user = guests.player(request)
        limits.check("new games", request)
        place = queue.join(user, preset=queue.BLITZ if request.POST.get("preset") == queue.BLITZ else "")
        if place.game and place.game.version:
            messages.info(request, _("You are still playing this game."))
        return redirect(place.game or "queue")
    place = _ask(request)
    if place.game:
        return redirect(_arrive(request, place.game))
    return render(request, "lobby/queue.html", _context(place))


@require_POST
def poll(request: HttpRequest) -> HttpResponse:
    """A page that is out of sight learns the news too, but is paired with nobody."""
    place = _ask(request, "hidden" not in request.POST)
    if place.game:
        return JsonResponse({"go": _arrive(request, place.game)})
    return render(request, "lobby/_queue.html", _context(place))


@require_POST
def act(request: HttpRequest, action: str) -> HttpResponse:
    limits.check("queue", request)
    user = request.user
    if not isinstance(user, User):
        return redirect("queue")
    if action == "away":
        queue.step_away(user)
        return HttpResponse(status=204)
    if action == "leave":
        game = queue.leave(user)
        if game:
            messages.info(request, _("An opponent had just been found, and the game has begun."))
        return redirect(game or "home")
    if action == "computer":
        return redirect(queue.stop_waiting(user).game or "queue")
    queue.keep_waiting(user)
    return redirect("queue")


def _ask(request: HttpRequest, is_looking: bool = True) -> queue.Wait:
    limits.check("queue", request)
    if not isinstance(request.user, User):
        return queue.IDLE
    return queue.ask(request.user) if is_looking else queue.look(request.user)


def _arrive(request: HttpRequest, game: Game) -> str:
    if game.origin is origins.QUEUE_COMPUTER and game.rolls < 4:
        messages.info(request, _("Nobody else was waiting, so you are playing a computer."))
    return game.get_absolute_url()


def _context(place: queue.Wait) -> dict[str, object]:
    minutes, seconds = divmod(int(place.waited), 60)
    left = max(1, ceil(queue.FALLBACK_AFTER.total_seconds() - place.longest_wait))
    return {"place": place, "waited": f"{minutes}:{seconds:02}", "left": left}
