"""An invitation's one page: the host shares it from there, and the friend takes the seat there."""

from io import BytesIO
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import guests
from core import limits
from core.refusals import Refusal
from lobby.services import invitations, pairing


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    host = guests.player(request)
    limits.check("new games", request)
    return redirect(invitations.create(host))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def page(request: HttpRequest, code: str) -> HttpResponse:
    """Only a POST takes the seat, so a chat app's preview of the link cannot."""
    invitation = invitations.look(code, request.user)
    if request.method == "POST":
        limits.check("queue", request)
        if invitation.can_take or invitation.role != "visitor":
            invitation = invitations.take(code, guests.player(request))
        if invitation.role == "visitor" or not invitation.game_id:
            return redirect("invitation", code)
    if invitation.game_id and invitation.role != "visitor":
        return redirect("game", invitation.game_id)
    link = _link(request, code)
    context = _context(request, invitation) | {"link": link, "is_loopback": _is_loopback(link)}
    return render(request, "lobby/invitation.html", context)


@require_POST
def poll(request: HttpRequest, code: str) -> HttpResponse:
    """A page that nobody is looking at learns the news too, but starts no duel."""
    limits.check("queue", request)
    ask = invitations.attend if "looking" in request.POST else invitations.look
    try:
        invitation = ask(code, request.user)
    except Refusal:
        return JsonResponse({"go": reverse("invitation", args=[code])})
    if invitation.role == "visitor":
        return JsonResponse({"go": reverse("invitation", args=[code])})
    if invitation.game_id:
        return JsonResponse({"go": reverse("game", args=[invitation.game_id])})
    return render(request, "lobby/_invitation.html", _context(request, invitation))


@require_POST
def away(request: HttpRequest, code: str) -> HttpResponse:
    limits.check("queue", request)
    invitations.step_away(code, request.user)
    return HttpResponse(status=204)


@require_POST
def withdraw(request: HttpRequest, code: str) -> HttpResponse:
    limits.check("queue", request)
    if game_id := invitations.withdraw(code, request.user):
        messages.info(request, _("The duel had already begun."))
        return redirect("game", game_id)
    return redirect("home")


@require_safe
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    limits.check("queue", request)
    invitations.look(code, request.user)
    image = BytesIO()
    segno.make_qr(_link(request, code), error="m").save(image, kind="svg", light="#fff", omitsize=True)
    return HttpResponse(image.getvalue(), "image/svg+xml", headers={"Cache-Control": "private, max-age=3600"})


def _context(request: HttpRequest, invitation: invitations.InvitationView) -> dict[str, object]:
    user = request.user
    return {
        "invitation": invitation,
        "busy_in": pairing.running_duel(user) if user.is_authenticated else None,
    }


def _link(request: HttpRequest, code: str) -> str:
    path = reverse("invitation", args=[code])
    return settings.LUDO_SITE_URL + path if settings.LUDO_SITE_URL else request.build_absolute_uri(path)


def _is_loopback(link: str) -> bool:
    host = urlsplit(link).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
