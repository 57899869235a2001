"""A tournament's page, and its buttons."""

from django.contrib import messages
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import guests
from core import limits, links
from core.refusals import Conflict, Forbidden, Malformed
from live import parts
from tournaments.presentation.now import entry_of, role_of
from tournaments.services import entries, hosting
from tournaments.services.changes import find
from tournaments.services.progress import read_to_show


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "tournaments/index.html", {"own": entries.own_tournaments(request.user)})


@require_safe
@never_cache
def page(request: HttpRequest, code: str, is_screen: bool = False) -> HttpResponse:
    """It enters nobody, so a chat app's preview of the link cannot. A big screen shows no viewer's part."""
    limits.check("tournaments", request)
    viewer = AnonymousUser() if is_screen else request.user
    if game := entries.game_to_play(viewer, code):
        return redirect("game", game)
    entries.attend(viewer, code)
    # The page and its parts share one reading.
    with parts.sharing({}):
        so_far = parts.once(read_to_show, code)
        tournament, role = so_far.tournament, role_of(so_far, viewer)
        if request.GET.get("was") == "in":
            if not (role.is_in or role.is_removed):
                messages.info(request, _("You are no longer in this tournament."))
            return redirect(tournament)
        link = links.link_to(request, tournament.get_absolute_url())
        context = {
            "tournament": tournament,
            "role": role,
            "you": entry_of(so_far, viewer),
            "link": link,
            "before_code": link.removesuffix(f"{code}/"),
            "is_loopback": links.is_loopback(link),
        }
        template = "tournaments/screen.html" if is_screen else "tournaments/tournament.html"
        return render(request, template, context)


@require_POST
def act(request: HttpRequest, code: str, action: str) -> HttpResponse:
    """A refusal is shown on the tournament's page."""
    limits.check("queue", request)
    # No guest is made for a tournament that is not there.
    find(code)
    try:
        if action == "join":
            entries.join(code, guests.player(request), request.POST.get("name"))
        elif action == "withdraw":
            entries.withdraw(code, request.user)
        else:
            hosting.start(code, request.user)
    except (Conflict, Forbidden, Malformed) as refusal:
        is_second_tap = action == "start" and refusal.code == "started"
        # The page itself tells someone who was removed.
        if not is_second_tap and refusal.code != "removed":
            messages.warning(request, refusal.detail)
    return redirect("tournament", code)


@require_safe
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    limits.check("tournaments", request)
    return links.qr_code(links.link_to(request, find(code).get_absolute_url()))
