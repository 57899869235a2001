"""Guards for views. Django's own would count a guest as signed in."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account.utils import get_next_redirect_url
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse

from accounts.models import User

View = Callable[..., HttpResponse]


def has_account(request: HttpRequest) -> bool:
    return isinstance(request.user, User) and not request.user.is_guest


def account_required(view: View) -> View:
    """Send guests and visitors to the sign-in page."""

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if has_account(request):
            return view(request, **kwargs)
        return redirect_to_login(request.path if request.method == "GET" else reverse("settings"))

    return guarded


def redirect_if_signed_in(view: View) -> View:
    """Send someone who is already in an account to the next page."""

    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        if has_account(request):
            return HttpResponseRedirect(get_next_redirect_url(request) or "/")
        return view(request)

    return guarded
