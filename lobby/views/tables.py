"""A table's page, and its buttons."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import guests
from accounts.models import User
from core import limits, links
from core.refusals import Conflict, Forbidden, Malformed
from games.views.playing import number_in
from lobby.models import Table
from lobby.presentation import view_of
from lobby.services import new_rooms, seating, tables
from rooms.models import Room


@require_safe
@never_cache
def page(request: HttpRequest, code: str) -> HttpResponse:
    """It seats nobody, so a chat app's preview of the link cannot."""
    limits.check("queue", request)
    tables.attend(code, request.user)
    view = view_of(seating.read(code), request.user)
    seating.check_open_to(view.table, request.user)
    if view.is_in_game and not view.table.is_slow:
        return redirect("game", view.table.game_id)
    if request.GET.get("was") == "seated":
        if view.role in ("waiting", "visitor"):
            messages.info(request, _("You no longer have a seat at this table."))
        return redirect(view.table)
    link = links.link_to(request, view.table.get_absolute_url())
    context = {"table": view.table, "seating": view, "link": link, "is_loopback": links.is_loopback(link)}
    return render(request, "lobby/table.html", context)


@require_POST
def act(request: HttpRequest, code: str, action: str) -> HttpResponse:
    """A refusal is shown on the page that the button was on."""
    limits.check("queue", request)
    seating.check_open_to(table := seating.find(code), request.user)
    problem = ""
    try:
        if action == "room":
            return redirect(_make_room(request, table))
        _act(request, table, action)
    except (Conflict, Forbidden, Malformed) as refusal:
        # The page of someone who was removed says so already.
        problem = "" if refusal.code == "removed" else refusal.detail
    view = view_of(seating.read(code), request.user)
    table = view.table
    if problem and (action == "room" or not view.is_in_game):
        messages.warning(request, problem)
    if view.is_in_game or (action == "watch" and view.is_running):
        return redirect("game", table.game_id)
    if action == "leave":
        return redirect(table.room or "home")
    # Two people from the queue agree on a rematch without leaving their end screens.
    stays = table.by_consent and table.game and request.POST.get("after") == table.game_id
    return redirect("game", table.game_id) if stays else redirect(table)


def _act(request: HttpRequest, table: Table, action: str) -> None:
    code, name, seat = table.code, request.POST.get("name"), number_in(request.POST, "seat")
    about_a_person = {"partner": tables.choose_partner, "free": tables.remove, "admit": tables.let_in}
    if action == "sit" and table.by_consent and table.game and "has_scripts" in request.POST:
        tables.offer_rematch(code, guests.player(request))
    elif action == "sit":
        if tables.sit(code, user := guests.player(request), seat, name):
            tables.start_if_full(code, user)
    elif action == "watch":
        tables.wait_for_a_seat(code, guests.player(request), name)
    elif action in about_a_person:
        about_a_person[action](code, request.user, number_in(request.POST, "person"))
    elif action == "start":
        tables.start(code, request.user, request.POST.get("without", "").split(), "just_us" in request.POST)
    else:
        (tables.leave if action == "leave" else tables.withdraw)(code, request.user)


def _make_room(request: HttpRequest, table: Table) -> Room:
    if not isinstance(request.user, User):
        raise Forbidden(_("Only the table’s host can do that."), "not_host")
    limits.check("new rooms and tournaments", request)
    return new_rooms.make_room(table.code, request.user)


@require_safe
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    limits.check("queue", request)
    return links.qr_code(links.link_to(request, seating.find(code).get_absolute_url()))
