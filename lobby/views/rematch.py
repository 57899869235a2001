"""The part of a duel's end screen in which a rematch is agreed."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from core import limits
from games.presentation.view import view_of
from games.services.loading import LoadedGame, load_for
from lobby.services import rematches


@require_safe
@never_cache
def fragment(request: HttpRequest, game_id: str) -> HttpResponse:
    """`shown` is the state that the page has. While it holds, the answer is 204."""
    limits.check("queue", request)
    loaded, shown = load_for(game_id, request.user), request.GET.get("shown")
    if shown == "sent":
        rematches.keep_alive(loaded, request.user)
    offer = rematches.look(game_id, next(iter(loaded.seats_of(request.user)), None))
    if offer.state == shown:
        return HttpResponse(status=204)
    return _answer(request, loaded, offer, follows=shown in ("sent", "received"))


@require_POST
def act(request: HttpRequest, game_id: str, action: str) -> HttpResponse:
    limits.check("queue", request)
    loaded = load_for(game_id, request.user)
    offer = (rematches.agree if action == "agree" else rematches.refuse)(loaded, request.user)
    if not request.headers.get("HX-Request"):
        return redirect("game", offer.next_game_id or game_id)
    return _answer(request, loaded, offer, follows=True)


def _answer(request: HttpRequest, loaded: LoadedGame, offer: rematches.Offer, follows: bool) -> HttpResponse:
    if offer.next_game_id and follows:
        return HttpResponseClientRedirect(reverse("game", args=[offer.next_game_id]))
    return render(request, "lobby/_rematch.html", {"view": view_of(loaded, request.user), "offer": offer})
