"""Changing and confirming an email address."""

from typing import Any

from allauth.account import app_settings, views
from allauth.account.models import EmailAddress
from django.contrib import messages
from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from accounts import outbox
from accounts.decorators import has_account
from accounts.views.signing_in import KeepGuestMixin


class EmailView(views.EmailView):
    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context: dict[str, Any] = super().get_context_data(**kwargs)
        unconfirmed = context["new_emailaddress"]
        return context | {"mail_problem": unconfirmed and outbox.confirmation_problem(unconfirmed)}


class ConfirmEmailView(KeepGuestMixin, views.ConfirmEmailView):
    def post(self, request: HttpRequest, key: str) -> HttpResponse:
        try:
            return super().post(request, key=key)
        except Http404:
            # allauth no longer finds the address once it is confirmed, as it is for a second tap.
            try:
                address_id = signing.loads(key, salt=app_settings.SALT)
            except signing.BadSignature:
                raise Http404 from None
        address = get_object_or_404(EmailAddress, pk=address_id, verified=True)
        messages.success(request, _("%(email)s is confirmed.") % {"email": address.email})
        return redirect("settings" if has_account(request) else "account_login")
