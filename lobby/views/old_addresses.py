"""The first release's addresses for invitations and rematches, which now lead to tables."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from accounts import guests
from accounts.models import User
from core import limits
from core.refusals import Forbidden
from games.engine.rules import DUEL
from games.services.loading import load_for
from lobby.services import seating, table_games, tables
from lobby.views import tables as pages


@require_POST
def invite(request: HttpRequest) -> HttpResponse:
    host = guests.player(request)
    limits.check("new games", request)
    return redirect(tables.create_once(host, tables.Terms(DUEL, 2)).table)


@require_http_methods(["GET", "HEAD", "POST"])
def invitation(request: HttpRequest, code: str) -> HttpResponse:
    table_games.from_invitation(code)
    return pages.act(request, code, "sit") if request.method == "POST" else pages.page(request, code)


@require_POST
def invitation_action(request: HttpRequest, code: str, action: str) -> HttpResponse:
    table_games.from_invitation(code)
    if action == "poll":
        return JsonResponse({"go": reverse("table", args=[code])})
    if action == "withdraw" and not seating.read(code).member(request.user):
        raise Forbidden(_("You are not at this table."), "not_your_seat")
    return pages.act(request, code, "leave" if action == "withdraw" else action)


def invitation_qr_code(request: HttpRequest, code: str) -> HttpResponse:
    table_games.from_invitation(code)
    return pages.qr_code(request, code)


@require_safe
def rematch(request: HttpRequest, game_id: str) -> HttpResponse:
    """Only an end screen from before the upgrade asks for this."""
    load_for(game_id, request.user)
    return HttpResponseClientRefresh()


@require_POST
def answer_rematch(request: HttpRequest, game_id: str, action: str) -> HttpResponse:
    limits.check("queue", request)
    loaded, code, user = load_for(game_id, request.user), table_games.code_of(game_id), request.user
    if not (isinstance(user, User) and loaded.seats_of(user)):
        raise Forbidden(_("You are watching this game, not playing in it."), "not_your_seat")
    table = seating.read(code) if code else None
    if table and table.member(user):
        table = (
            tables.sit(table.table.code, user)
            if action == "agree"
            else tables.withdraw(table.table.code, user)
        )
    address = reverse("game", args=[table.table.game_id if table and table.is_running else game_id])
    return HttpResponseClientRedirect(address) if request.headers.get("HX-Request") else redirect(address)
