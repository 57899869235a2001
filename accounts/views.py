"""allauth's views, for a site where being signed in may only mean being a guest."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account import views
from allauth.account.utils import get_next_redirect_url
from django.contrib.auth.views import redirect_to_login
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts import guests
from accounts.forms import SignUp
from accounts.models import User

View = Callable[..., HttpResponse]


def has_account(request: HttpRequest) -> bool:
    return isinstance(request.user, User) and not request.user.is_guest


def for_accounts(view: View) -> View:
    """Send guests and visitors to sign in."""

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if has_account(request):
            return view(request, **kwargs)
        return redirect_to_login(request.path if request.method == "GET" else "/accounts/settings/")

    return guarded


def for_newcomers(view: View) -> View:
    """Send someone who is already in an account on their way."""

    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        return redirect(get_next_redirect_url(request) or "/") if has_account(request) else view(request)

    return guarded


class SignUpView(views.SignupView):
    def form_valid(self, form: SignUp) -> HttpResponse:
        try:
            return super().form_valid(form)
        except IntegrityError:
            # Someone took the name between the form's check and the write.
            form.add_error("username", _("That name is taken."))
            return self.form_invalid(form)


class KeepsGuests:
    """allauth signs out whoever opens the link of another user, which would cost a guest their games."""

    request: HttpRequest

    def logout(self) -> None:
        if not guests.of(self.request):
            super().logout()  # type: ignore[misc]


class ConfirmEmailView(KeepsGuests, views.ConfirmEmailView):
    pass


class ResetPasswordView(KeepsGuests, views.PasswordResetFromKeyView):
    success_url = "/accounts/login/"


class SignOutView(views.LogoutView):
    def dispatch(self, request: HttpRequest) -> HttpResponse:
        # A guest could never sign back in. Settings offers to keep their games, or to erase them.
        return redirect("settings") if guests.of(request) else super().dispatch(request)
