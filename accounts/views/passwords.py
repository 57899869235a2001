"""Changing and resetting a password.

The first copy of either form ends the session or uses up the link. A second copy is recognised by its new
password, which the account has by then, and gets the answer that the first got.
"""

from typing import Any

from allauth.account import views
from allauth.account.adapter import get_adapter
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.decorators import View, account_required, has_account
from accounts.forms import ChangePassword, SentBefore
from accounts.views.signing_in import KeepGuestMixin


class ChangePasswordView(views.PasswordChangeView):
    def form_invalid(self, form: ChangePassword) -> HttpResponse:
        request = self.request
        if list(form.errors) == ["oldpassword"] and SentBefore(request.POST).account(request) == request.user:
            return _changed(request, "settings")
        return super().form_invalid(form)


class ResetPasswordView(KeepGuestMixin, views.PasswordResetFromKeyView):
    success_url = "/accounts/login/"

    def render_to_response(self, context: dict[str, Any]) -> HttpResponse:
        if context.get("token_fail") and SentBefore(self.request.POST).account(self.request):
            return _changed(self.request, self.success_url)
        return super().render_to_response(context)


def account_or_new_password_required(view: View) -> View:
    """As `account_required`, but a browser that never got its new session can give the new password."""

    def guarded(request: HttpRequest) -> HttpResponse:
        if not has_account(request) and (account := SentBefore(request.POST).account(request)):
            get_adapter().login(request, account)
            return _changed(request, "settings")
        return account_required(view)(request)

    return guarded


def _changed(request: HttpRequest, next_page: str) -> HttpResponse:
    messages.success(request, _("Your password is changed."))
    return redirect(next_page)
