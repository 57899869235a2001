"""The page on which a person waits for an opponent."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts import guests
from accounts.models import User
from core import limits
from lobby import origins
from lobby.services import queue


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    """A POST joins. A GET only keeps a place that the visitor already has."""
    if request.method == "POST":
        user = guests.player(request)
        limits.check("new games", request)
        ticket = queue.join(user, preset=queue.BLITZ if request.POST.get("preset") == queue.BLITZ else "")
        if ticket and ticket.game and ticket.game.version:
            messages.info(request, _("You are still playing this game."))
        return redirect((ticket and ticket.game) or "queue")
    limits.check("queue", request)
    ticket = queue.ask(request.user) if isinstance(request.user, User) else None
    if ticket is None or ticket.game is None:
        return render(request, "lobby/queue.html", {"ticket": ticket})
    if ticket.game.origin is origins.QUEUE_COMPUTER and ticket.game.rolls < 4:
        messages.info(request, _("Nobody else was waiting, so you are playing a computer."))
    return redirect(ticket.game)


@require_POST
def act(request: HttpRequest, action: str) -> HttpResponse:
    limits.check("queue", request)
    user = request.user
    if not isinstance(user, User):
        return redirect("queue")
    if action == "leave":
        game = queue.leave(user)
        if game:
            messages.info(request, _("An opponent had just been found, and the game has begun."))
        return redirect(game or "home")
    if action == "computer":
        ticket = queue.match(user, impatient=True)
        return redirect((ticket and ticket.game) or "queue")
    queue.keep_waiting(user)
    return redirect("queue")
