"""How django-allauth behaves on this site."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts import guests, outbox, passwords, suspensions, validators
from accounts.models import User


class Adapter(DefaultAccountAdapter):
    # A locked account gets the same answer as a wrong password, so that answer must be true of both.
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": _(
            "That name and password do not match. After ten wrong tries, even the right password is refused"
            " for five minutes."
        ),
        "email_password_mismatch": _(
            "That email and password do not match. After ten wrong tries, even the right password is refused"
            " for five minutes."
        ),
        "enter_current_password": _("That is not your password."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        validators.validate_free_name(username)
        return username

    def authenticate(self, request: HttpRequest, **credentials: str) -> User | None:
        # allauth passes whatever was typed as the username, even if it is an email.
        return passwords.check(request, credentials["username"], credentials["password"])

    def set_password(self, user: User, password: str) -> None:
        passwords.change(user, password)

    def login(self, request: HttpRequest, user: User) -> None:
        guests.hand_over(request, user)
        super().login(request, user)
        # allauth notes the name or email that was typed, which would outlive a deleted account.
        request.session.pop("account_authentication_methods", None)

    def respond_user_inactive(self, request: HttpRequest, user: User) -> HttpResponse:
        request.session.pop("account_authentication_methods", None)
        return suspensions.page(request, user, signed_in=False)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("settings")

    def is_ajax(self, request: HttpRequest) -> bool:
        return False

    def send_confirmation_mail(self, request: HttpRequest, emailconfirmation: Any, signup: bool) -> None:
        outbox.queue_confirmation(request, emailconfirmation.email_address)
