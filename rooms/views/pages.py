"""The pages of rooms. `changes` has what their forms post to."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rooms.forms import RoomForm, YourNameForm
from rooms.models import Membership
from rooms.services import access, people, succession
from rooms.views.frame import for_members, page


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    return list_page(request, RoomForm())


def list_page(request: HttpRequest, form: RoomForm, status: int = 200) -> HttpResponse:
    return render(request, "rooms/list.html", {"form": form, "return_to": reverse("rooms")}, status=status)


@for_members
def room(request: HttpRequest, own: Membership) -> HttpResponse:
    access.attend(own)
    return page(request, own, "rooms/room.html", "room")


@for_members
def members(request: HttpRequest, own: Membership) -> HttpResponse:
    return members_page(request, own)


def members_page(
    request: HttpRequest, own: Membership, form: YourNameForm | None = None, status: int = 200
) -> HttpResponse:
    """`form` is one of the page's forms, with its errors."""
    named = access.named_members(own.room_id)
    former = access.former_guests(own.room_id, named)
    removed = own.room.memberships.filter(removed=True).select_related("user").order_by("-left_at")
    return page(
        request,
        own,
        "rooms/members.html",
        "members",
        status,
        members=named,
        removed=[(each.id, former.get(each.user_id) or people.own_name(each)) for each in removed]
        if own.is_owner
        else [],
        form=form,
        is_lent=own.is_owner and succession.is_lent(own.room),
        return_to=reverse("room_members", args=[own.room.code]),
    )


@for_members
def member(request: HttpRequest, own: Membership, membership_id: int) -> HttpResponse:
    """Where the owner removes a member, or hands the room over."""
    for each in access.named_members(own.room_id) if own.is_owner else []:
        if each.id == membership_id and not each.is_owner:
            return page(request, own, "rooms/member.html", "members", member=each)
    return redirect("room_members", own.room.code)
