"""A tournament's page, the parts that keep it and its games' end screens up to date, and its buttons."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import guests
from core import limits, links
from core.codes import code_in
from core.refusals import Conflict, Expired, Forbidden, Malformed, NotFound
from tournaments.presentation import parts
from tournaments.presentation.listing import own_tournaments
from tournaments.presentation.view import view_of
from tournaments.services import entries, hosting
from tournaments.services.changes import find


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "tournaments/index.html", {"own": own_tournaments(request.user)})


@require_safe
@never_cache
def page(request: HttpRequest, code: str, is_screen: bool = False) -> HttpResponse:
    """It enters nobody, so a chat app's preview of the link cannot. A big screen shows no viewer's part."""
    limits.check("tournaments", request)
    tournament = find(code_in(code))
    if code != tournament.code:
        return redirect(tournament)
    if not is_screen and (game := entries.game_to_play(request.user, code)):
        return redirect("game", game)
    context = parts.of_page(tournament, AnonymousUser() if is_screen else request.user)
    link = links.link_to(request, tournament.get_absolute_url())
    context |= {"is_screen": is_screen, "link": link, "is_loopback": links.is_loopback(link)}
    context["before_code"] = link.removesuffix(f"{code}/")
    return render(request, "tournaments/screen.html" if is_screen else "tournaments/tournament.html", context)


@require_POST
def poll(request: HttpRequest, code: str) -> HttpResponse:
    """A page, but not an end screen, sends the `role` that it was made for and its results' `stamp`."""
    limits.check("tournaments", request)
    is_screen = "screen" in request.POST
    viewer = AnonymousUser() if is_screen else request.user
    own_page = reverse("tournament_screen" if is_screen else "tournament", args=[code])
    if entries.attend(viewer) and (game := entries.game_to_play(viewer)):
        return _go(reverse("game", args=[game]))
    try:
        tournament = find(code)
    except (Expired, NotFound):
        return _go(own_page)
    if "role" not in request.POST:
        return render(request, "tournaments/_next.html", parts.of_end_screen(tournament, viewer))
    context: dict[str, Any] = parts.of_page(tournament, viewer, request.POST.get("stamp"))
    view, role = context["tournament"], request.POST["role"]
    if view.role != role:
        if role.startswith("open-1") and view.you is None and not view.is_removed:
            messages.info(request, _("You are no longer in this tournament."))
        return _go(own_page)
    return render(request, "tournaments/_parts.html", context | {"is_screen": is_screen})


@require_POST
def call(request: HttpRequest) -> HttpResponse:
    """What any other page polls while its visitor could be given a seat. A 204 tells it to stop."""
    limits.check("tournaments", request)
    if not entries.attend(request.user):
        return HttpResponse(status=204)
    game = entries.game_to_play(request.user)
    return _go(reverse("game", args=[game])) if game else HttpResponse()


@require_POST
def act(request: HttpRequest, code: str, action: str) -> HttpResponse:
    """A refusal is shown on the tournament's page."""
    limits.check("queue", request)
    before = view_of(find(code), request.user)
    try:
        if action == "join":
            entries.join(code, guests.player(request), request.POST.get("name"))
        elif action == "withdraw":
            entries.withdraw(code, request.user)
        else:
            hosting.start(code, request.user)
    except (Conflict, Forbidden, Malformed) as refusal:
        is_second_tap = action == "start" and before.is_host and refusal.code == "started"
        # The page itself tells someone who was removed.
        if not is_second_tap and refusal.code != "removed":
            messages.warning(request, refusal.detail)
    return redirect("tournament", code)


@require_safe
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    limits.check("tournaments", request)
    return links.qr_code(links.link_to(request, find(code).get_absolute_url()))


def _go(path: str) -> JsonResponse:
    return JsonResponse({"go": path})
