"""A guest comes to be with a visitor's first action, never with a page view."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth import login
from django.dispatch import Signal
from django.http import HttpRequest

from accounts import naming
from accounts.models import User
from core import limits

# How long a guest is kept after their last visit.
KEPT_FOR = timedelta(days=90)

# Sent with `account`, inside the transaction that turns a guest into that account.
signed_up = Signal()
# Sent with `guest` and `account`, once the password is known to be right and before the session changes.
signing_in = Signal()


def create(request: HttpRequest) -> User:
    limits.check("guests", request)
    guest = User(is_guest=True)
    guest.set_unusable_password()
    return naming.save_with_made_up_name(guest, "Guest")


def of(request: HttpRequest) -> User | None:
    """The request's user, if that is a guest."""
    return request.user if isinstance(request.user, User) and request.user.is_guest else None


def hand_over(request: HttpRequest, account: User) -> None:
    """Give the account that is about to be signed in whatever the request's guest has."""
    guest = of(request)
    if guest and guest != account:
        signing_in.send(User, guest=guest, account=account)


def player(request: HttpRequest) -> User:
    """The request's user, who is made and signed in as a guest if there is none yet."""
    if isinstance(request.user, User):
        return request.user
    csrf_secret = request.META.get("CSRF_COOKIE")
    guest = create(request)
    login(request, guest, settings.AUTHENTICATION_BACKENDS[0])
    request.session.set_expiry(int(KEPT_FOR.total_seconds()))
    if csrf_secret:
        # Signing in changes the CSRF secret, which would spoil the forms of every page already open.
        request.META["CSRF_COOKIE"] = csrf_secret
    return guest
