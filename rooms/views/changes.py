"""What the forms of rooms post to. Each can be sent twice, or from a page that has gone stale."""

from contextlib import suppress

from allauth.account.utils import get_next_redirect_url
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import guests
from accounts.models import User
from core import limits
from core.refusals import Conflict, NotFound, RateLimited
from rooms.forms import RoomForm, YourNameForm
from rooms.services import access, calling, joining, owning
from rooms.views.frame import by_player, invitation
from rooms.views.pages import list_page, members_page


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    form = RoomForm(request.POST)
    if form.is_valid():
        limits.check("new rooms and tournaments", request)
        try:
            return redirect(joining.create_once(guests.player(request), **form.cleaned_data))
        except Conflict as refusal:
            form.add_error("name", refusal.detail)
    return list_page(request, form, 400)


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    limits.check("queue", request)
    room, form = access.find(code, request.user)[0], YourNameForm(request.POST)
    if not form.is_valid():
        return invitation(request, room, form, 400)
    return redirect(joining.join(code, guests.player(request), **form.cleaned_data))


@by_player
def change_own_name(request: HttpRequest, user: User, code: str) -> HttpResponse:
    own, form = access.as_member(code, user), YourNameForm(request.POST)
    if not form.is_valid():
        return members_page(request, own, form, 400)
    joining.join(code, user, **form.cleaned_data)
    return redirect("room_members", code)


@by_player
def leave(request: HttpRequest, user: User, code: str) -> HttpResponse:
    # A room that its last member has left is gone.
    with suppress(NotFound):
        joining.leave(code, user)
    messages.success(request, _("You have left the room."))
    return redirect("rooms")


@by_player
def call(request: HttpRequest, user: User, code: str) -> HttpResponse:
    """The room's own page shows how it went. Any other page names itself in `next`, and gets a message."""
    elsewhere = get_next_redirect_url(request)
    try:
        calling.call(code, user)
        said = _("You have called everyone to play.")
    except RateLimited as refusal:
        said = refusal.detail
    if not elsewhere:
        return redirect("room", code)
    messages.info(request, said)
    return HttpResponseRedirect(elsewhere)


@by_player
def rename(request: HttpRequest, user: User, code: str) -> HttpResponse:
    form = RoomForm(request.POST)
    if not form.is_valid():
        own = access.as_member(code, user)
        access.check_owner(own)
        return members_page(request, own, form, 400)
    owning.rename(code, user, form.cleaned_data["name"])
    return _done(request, code, _("The room’s name is saved."))


@by_player
def replace_link(request: HttpRequest, user: User, code: str) -> HttpResponse:
    room = owning.replace_link(code, user)
    return _done(request, room.code, _("The room has a new link. Nobody can join by the old one."))


@by_player
def remove(request: HttpRequest, user: User, code: str, membership_id: int) -> HttpResponse:
    owning.remove(code, user, membership_id)
    return _done(request, code, _("The member has been removed."))


@by_player
def allow_back(request: HttpRequest, user: User, code: str, membership_id: int) -> HttpResponse:
    owning.allow_back(code, user, membership_id)
    return _done(request, code, _("That player can now join again by the link."))


@by_player
def hand_over(request: HttpRequest, user: User, code: str, membership_id: int) -> HttpResponse:
    owning.hand_over(code, user, membership_id)
    return _done(request, code, _("The room has a new owner."))


@by_player
def delete(request: HttpRequest, user: User, code: str) -> HttpResponse:
    with suppress(NotFound):
        owning.delete(code, user)
    messages.success(request, _("The room has been deleted."))
    return redirect("rooms")


def _done(request: HttpRequest, code: str, text: str) -> HttpResponse:
    messages.success(request, text)
    return redirect("room_members", code)
