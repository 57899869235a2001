"""Changing and confirming an email address."""

from typing import Any

from allauth.account import app_settings, views
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.conf import settings
from django.contrib import messages
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import outbox
from accounts.decorators import has_account
from accounts.forms import GivePassword


class EmailView(views.EmailView):
    def post(self, request: HttpRequest) -> HttpResponse:
        if not settings.LUDO_SENDS_MAIL and request.POST.keys() & {"action_add", "action_send"}:
            return redirect("account_email")
        return super().post(request)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context: dict[str, Any] = super().get_context_data(**kwargs)
        unconfirmed = context["new_emailaddress"]
        return context | {"mail_problem": unconfirmed and outbox.confirmation_problem(unconfirmed)}


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def confirm_email(request: HttpRequest, key: str) -> HttpResponse:
    """The link shows only who reads that mail, which for a mistyped address is a stranger.

    So whoever opens it must also be signed in to the account, or give its password.
    """
    confirmation, asked = EmailConfirmationHMAC.from_key(key), request.method == "POST"
    if confirmation is None:
        return _confirmed_before(request, key) if asked else render(request, "account/email_confirm.html")
    address = confirmation.email_address
    form = (
        None if request.user == address.user else GivePassword(address.user, request.POST if asked else None)
    )
    can_confirm = address.can_set_verified()
    if asked and can_confirm and (form is None or form.is_valid()):
        confirmation.confirm(request)
        return _next_page(request)
    context = {"address": address, "can_confirm": can_confirm, "form": form}
    return render(request, "account/email_confirm.html", context)


def _confirmed_before(request: HttpRequest, key: str) -> HttpResponse:
    """allauth no longer finds the address once it is confirmed, as it is for a second tap."""
    try:
        address_id = signing.loads(key, salt=app_settings.SALT)
    except signing.BadSignature:
        address_id = None
    address = get_object_or_404(EmailAddress, pk=address_id, verified=True)
    messages.success(request, _("%(email)s is confirmed.") % {"email": address.email})
    return _next_page(request)


def _next_page(request: HttpRequest) -> HttpResponse:
    return redirect("settings" if has_account(request) else "account_login")
