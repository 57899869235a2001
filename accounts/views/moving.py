"""The one page on which a guest gets a code for another device, and on which it is typed there."""

import secrets
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts import guests, moving
from accounts.decorators import has_account
from core import limits, links


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def other_device(request: HttpRequest) -> HttpResponse:
    # The account may be someone else's, so a code neither signs it out nor gives it a guest's games.
    if request.method != "POST" or has_account(request):
        return _page(request)
    typed = request.POST.get("code", "")
    try:
        guest = moving.use(request, typed)
    except ValidationError as error:
        return _page(request, typed=typed, error=error.message)
    name = guest.nickname or guest.username
    messages.success(request, _("You are now playing as %(name)s on this device.") % {"name": name})
    return redirect("home")


@require_POST
@never_cache
def new_code(request: HttpRequest) -> HttpResponse:
    guest = guests.of(request)
    if guest is None:
        return redirect("other_device")
    limits.check("codes for another device", request)
    # No redirect: the code would have to wait in the session or a cookie.
    return _page(request, code=moving.issue(guest, request.POST.get("form_key", "")))


def _page(request: HttpRequest, **shown: Any) -> HttpResponse:
    path = reverse("other_device")
    address = links.link_to(request, path)
    context = {
        "has_account": has_account(request),
        "form_key": secrets.token_urlsafe(),
        "address": address.removeprefix("https://").removesuffix("/"),
        "is_loopback": links.is_loopback(address),
        "return_to": path,
    }
    return render(request, "account/other_device.html", context | shown)
