"""What every page of a room shares, whichever app it is in: who may open it, its heading and its tabs."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.decorators import View
from accounts.models import User
from core import limits, links
from core.refusals import Refusal
from rooms import presentation
from rooms.forms import YourNameForm
from rooms.models import Membership, Room
from rooms.services import access, joining


def for_members(view: Callable[..., HttpResponse]) -> View:
    """Give the view the viewer's membership in place of the code. Anyone else gets only how to join."""

    @require_safe
    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, code: str, **kwargs: Any) -> HttpResponse:
        limits.check("queue", request)
        room, membership = access.find(code, request.user)
        if membership is None:
            is_link = request.path.endswith(f"/{code}/")
            return invitation(request, room, YourNameForm()) if is_link else redirect(room)
        if room.code != code:
            return redirect(request.get_full_path().replace(f"/{code}/", f"/{room.code}/", 1))
        if room.close_reason:
            return render(request, "rooms/closed.html", _about(membership), status=403)
        assert isinstance(request.user, User)
        membership.user = request.user
        access.note_use(room)
        # A room keeps its guests for longer than a guest's session usually lasts.
        if request.user.is_guest and request.session.get_expiry_age() != settings.SESSION_COOKIE_AGE:
            request.session.set_expiry(None)
        return view(request, membership, **kwargs)

    return guarded


def by_player(view: Callable[..., HttpResponse]) -> View:
    """Give the view the user who posts. Someone who has been signed out goes to the room's invitation."""

    @require_POST
    @wraps(view)
    def guarded(request: HttpRequest, code: str, **kwargs: Any) -> HttpResponse:
        if not isinstance(request.user, User):
            return redirect("room", code)
        limits.check("queue", request)
        return view(request, request.user, code, **kwargs)

    return guarded


def page(
    request: HttpRequest, own: Membership, template: str, tab: str, /, status: int = 200, **context: Any
) -> HttpResponse:
    """`template` extends rooms/_page.html."""
    link = links.link_to(request, own.room.get_absolute_url())
    shared = {
        "news": presentation.news(own),
        "link": link,
        "is_loopback": links.is_loopback(link),
        "tab": tab,
    }
    if own.has_news:
        joining.forget_news(own)
    return render(request, template, _about(own) | shared | context, status=status)


def invitation(request: HttpRequest, room: Room, form: YourNameForm, status: int = 200) -> HttpResponse:
    """It shows nothing of the room but its name, and joins nobody."""
    context = {"name": room.name, "code": room.code, "form": form, "return_to": room.get_absolute_url()}
    try:
        if isinstance(request.user, User):
            joining.check_can_join(room, request.user)
        else:
            joining.check_has_space(room)
    except Refusal as refusal:
        context["why_not"] = refusal.detail
    return render(request, "rooms/invitation.html", context, status=status)


def _about(own: Membership) -> dict[str, Any]:
    return {"room": own.room, "own": own, "member_count": access.members_of(own.room).count()}
