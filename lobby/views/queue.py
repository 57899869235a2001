"""The lobby's page, on which a person joins the queue and then waits."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import guests
from accounts.models import User
from core import limits
from core.refusals import Forbidden
from games.services import cooldowns
from lobby.models import Preset
from lobby.services import queue

# In the session: what the visitor last said that they accept.
_ACCEPTS = "queue_preset"


@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    limits.check("lobby", request)
    context = {"presets": Preset, "chosen": _last_preset(request), "cooldown": cooldowns.of(request.user)}
    return render(request, "lobby/lobby.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    """A POST joins. A GET only keeps a place that the visitor already has."""
    if request.method == "POST":
        return _join(request)
    limits.check("queue", request)
    if not isinstance(user := request.user, User) or (ticket := queue.ask(user, needs_a_person=True)) is None:
        return lobby(request)
    # The ten seconds are over. The live part sends the page here for this.
    if ticket.game is None and queue.party_of(ticket).is_ready:
        messages.info(request, _("Nobody else is waiting. Play the computer, and you will be called."))
        return redirect(queue.play_meanwhile(user) or "lobby")
    return redirect(ticket.game) if ticket.game else render(request, "lobby/queue.html", {"is_queue": True})


@require_POST
def act(request: HttpRequest, action: str) -> HttpResponse:
    limits.check("queue", request)
    user = request.user
    if not isinstance(user, User):
        return redirect("lobby")
    if action == "leave":
        if game := queue.leave(user):
            messages.info(request, _("An opponent had just been found, and the game has begun."))
        back = request.POST.get("next", "")
        is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
        return redirect(game or (back if is_ours else "lobby"))
    if action == "computer":
        limits.check("new games", request)
        return redirect(queue.play_meanwhile(user) or "lobby")
    queue.keep_waiting(user)
    return redirect("queue")


def _join(request: HttpRequest) -> HttpResponse:
    user = guests.player(request)
    limits.check("new games", request)
    if request.POST.get("preset") in Preset.values:
        request.session[_ACCEPTS] = request.POST["preset"]
    try:
        ticket = queue.join(user, preset=_last_preset(request), needs_a_person=True)
    except Forbidden as refusal:
        # The lobby says why, and for how long.
        if refusal.code == "cooldown":
            return redirect("lobby")
        raise
    if ticket and ticket.game and ticket.game.version:
        messages.info(request, _("You are still playing this game."))
    return redirect((ticket and ticket.game) or "queue")


def _last_preset(request: HttpRequest) -> str:
    return str(request.session.get(_ACCEPTS, Preset.EITHER))
