"""How django-allauth behaves on this site."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts import guests, naming
from accounts.models import Sanction, User

log = logging.getLogger(__name__)


class Adapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": _("That name and password do not match."),
        "email_password_mismatch": _("That email and password do not match."),
        "email_taken": _("Another account has that email. Is it yours? You can reset its password."),
        "duplicate_email": _("Your account already has that email."),
        "enter_current_password": _("That is not your password."),
        "too_many_login_attempts": _("Too many wrong passwords. Please wait a few minutes."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        naming.validate_free(username)
        return username

    def new_user(self, request: HttpRequest) -> User:
        """A guest becomes the account, and so keeps everything. Their changed password ends their session."""
        guest = guests.of(request)
        user = guest and User.objects.select_for_update().filter(pk=guest.pk, is_guest=True).first()
        if not user:
            return User()
        user.is_guest = False
        # Whoever holds a guest's token never gave the password that now guards the account.
        user.api_tokens.all().delete()
        return user

    def login(self, request: HttpRequest, user: User) -> None:
        guests.hand_over(request, user)
        super().login(request, user)
        # allauth notes the name or email that was typed, which would outlive a deleted account.
        request.session.pop("account_authentication_methods", None)

    def respond_user_inactive(self, request: HttpRequest, user: User) -> HttpResponse:
        suspension = user.sanctions.filter(kind=Sanction.Kind.SUSPEND, ended_at=None).first()
        return render(request, "account/account_inactive.html", {"suspension": suspension}, status=403)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("settings")

    def is_ajax(self, request: HttpRequest) -> bool:
        return False

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            # An SMTP error's own text may hold the address.
            log.error("Could not send mail: %s", type(error).__name__)
            messages.error(self.request, _("We could not send the email just now. Please try again later."))
            self.request.mail_failed = True

    def add_message(self, request: HttpRequest, level: int, *args: Any, **kwargs: Any) -> None:
        # At this level, allauth says that it has sent mail.
        if not (level == messages.INFO and hasattr(request, "mail_failed")):
            super().add_message(request, level, *args, **kwargs)
