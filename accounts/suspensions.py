"""Telling a suspended player. Django treats their session as a visitor's, so no view can act for them."""

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.crypto import constant_time_compare

from accounts.models import Sanction, User
from core.refusals import Forbidden


def suspended_user(request: HttpRequest) -> User | None:
    """The player whom this browser is signed in as, if they are suspended."""
    if request.user.is_authenticated or SESSION_KEY not in request.session:
        return None
    user = User.objects.filter(pk=request.session[SESSION_KEY], is_active=False).first()
    # As in Django, a session ends when the password changes.
    session_hash = request.session.get(HASH_SESSION_KEY, "")
    return user if user and constant_time_compare(session_hash, user.get_session_auth_hash()) else None


def refusal(user: User) -> Forbidden:
    sanction = user.sanctions.filter(kind=Sanction.Kind.SUSPEND, ended_at=None).first()
    return Forbidden(str(sanction or Sanction.Kind.SUSPEND.label), "suspended")


def page(request: HttpRequest, user: User, signed_in: bool) -> HttpResponse:
    context = {
        "name": user.username,
        "is_guest": user.is_guest,
        "notice": refusal(user).detail,
        "signed_in": signed_in,
        "return_to": reverse("suspended") if signed_in else None,
    }
    response = render(request, "account/suspended.html", context, status=403)
    add_never_cache_headers(response)
    return response
