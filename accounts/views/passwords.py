"""Changing and resetting a password.

The first copy of either form ends the session or uses up the link. A second copy is recognised by its new
password, which the account has by then, and gets the answer that the first got.
"""

from typing import Any

from allauth.account import views
from allauth.account.adapter import get_adapter
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts import guests, tokens
from accounts.decorators import View, account_required, has_account
from accounts.forms import ChangePassword, SentBefore
from accounts.models import User


class ChangePasswordView(views.PasswordChangeView):
    def form_invalid(self, form: ChangePassword) -> HttpResponse:
        request = self.request
        if list(form.errors) == ["oldpassword"] and SentBefore(request.POST).account(request) == request.user:
            return _changed(request, form.user, "settings")
        return super().form_invalid(form)


class ResetPasswordView(views.PasswordResetFromKeyView):
    success_url = "/accounts/login/"

    def logout(self) -> None:
        """allauth signs out whoever opens the link of another user, which would cost a guest their games."""
        if not guests.of(self.request):
            super().logout()

    def render_to_response(self, context: dict[str, Any]) -> HttpResponse:
        if context.get("token_fail") and (account := SentBefore(self.request.POST).account(self.request)):
            return _changed(self.request, account, self.success_url)
        return super().render_to_response(context)


def needs_mail(view: View) -> View:
    """On a site with no mail, show the page that says how else to get a link."""

    def guarded(request: HttpRequest) -> HttpResponse:
        return view(request) if settings.LUDO_SENDS_MAIL else render(request, "account/password_reset.html")

    return guarded


def account_or_new_password_required(view: View) -> View:
    """As `account_required`, but a browser that never got its new session can give the new password."""

    def guarded(request: HttpRequest) -> HttpResponse:
        if not has_account(request) and (account := SentBefore(request.POST).account(request)):
            get_adapter().login(request, account)
            return _changed(request, account, "settings")
        return account_required(view)(request)

    return guarded


def _changed(request: HttpRequest, account: User, next_page: str) -> HttpResponse:
    # There may have been no first copy: the new password may be the one that the account always had.
    tokens.revoke_all(account)
    messages.success(request, _("Your password is changed. Any API tokens that you had are revoked."))
    return redirect(next_page)
