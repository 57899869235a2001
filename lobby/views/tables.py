"""A table's page, and its buttons."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import guests
from core import limits, links
from core.refusals import Conflict, Forbidden, Malformed
from games.views.playing import number_in
from lobby.presentation import TableView, view_of
from lobby.services import seating, tables


@require_safe
@never_cache
def page(request: HttpRequest, code: str) -> HttpResponse:
    """It seats nobody, so a chat app's preview of the link cannot."""
    limits.check("queue", request)
    table = view_of(tables.attend(code, request.user), request.user)
    if table.is_in_game:
        return redirect("game", table.game)
    if request.GET.get("was") == "seated":
        if table.you is None and not table.is_removed:
            messages.info(request, _("You no longer have a seat at this table."))
        return redirect("table", code)
    link = links.link_to(request, reverse("table", args=[code]))
    return render(
        request, "lobby/table.html", {"table": table, "link": link, "is_loopback": links.is_loopback(link)}
    )


@require_POST
def act(request: HttpRequest, code: str, action: str) -> HttpResponse:
    """A refusal is shown on the page that the button was on."""
    limits.check("queue", request)
    before = view_of(seating.read(code), request.user)
    try:
        _act(request, before, action)
    except (Conflict, Forbidden, Malformed) as refusal:
        # The page of someone who was removed says so already.
        if not (before.is_removed or view_of(seating.read(code), request.user).is_in_game):
            messages.warning(request, refusal.detail)
    table = view_of(seating.read(code), request.user)
    if table.is_in_game or (action == "watch" and table.is_running):
        return redirect("game", table.game)
    if action == "leave":
        return redirect("home")
    # Two people from the queue agree on a rematch without leaving their end screens.
    stays = table.by_consent and table.game and request.POST.get("after") == table.game
    return redirect("game", table.game) if stays else redirect("table", code)


def _act(request: HttpRequest, table: TableView, action: str) -> None:
    code, name, seat = table.code, request.POST.get("name"), number_in(request.POST, "seat")
    if action == "sit" and table.by_consent and table.game and "has_scripts" in request.POST:
        tables.offer_rematch(code, guests.player(request))
    elif action == "sit":
        tables.sit(code, guests.player(request), seat, name)
    elif action == "watch":
        tables.wait_for_a_seat(code, guests.player(request), name)
    elif rule := {"partner": tables.choose_partner, "free": tables.remove, "admit": tables.let_in}.get(
        action
    ):
        rule(code, request.user, number_in(request.POST, "person"))
    elif action == "start":
        without = request.POST.get("without", "").split()
        tables.start(code, request.user, [each.id for each in table.others if str(each.id) in without])
    else:
        (tables.leave if action == "leave" else tables.withdraw)(code, request.user)


@require_safe
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    limits.check("queue", request)
    return links.qr_code(links.link_to(request, seating.read(code).table.get_absolute_url()))
