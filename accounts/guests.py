"""Guests. A visitor's first action makes one, and a page view never does."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth import login
from django.db import IntegrityError, transaction
from django.dispatch import Signal
from django.http import HttpRequest
from django.utils import timezone

from accounts import browser_keys, suspensions
from accounts.models import User
from core import limits

# How long a guest is kept after their last visit.
KEPT_FOR = timedelta(days=90)
# How long a browser that never got its session cookie can still find the guest that it made.
FOUND_FOR = timedelta(hours=1)

# Sent with `account`, inside the transaction that turns a guest into that account.
signed_up = Signal()
# Sent with `guest` and `account`, once the password is known to be right and before the session changes.
signing_in = Signal()


def create(request: HttpRequest) -> User:
    limits.check("guests", request)
    return _new_guest()


def of(request: HttpRequest) -> User | None:
    """The request's user, if that is a guest."""
    return request.user if isinstance(request.user, User) and request.user.is_guest else None


def hand_over(request: HttpRequest, account: User) -> None:
    """Give the account that is about to be signed in whatever the request's guest has."""
    guest = of(request)
    if guest and guest != account:
        signing_in.send(User, guest=guest, account=account)


def player(request: HttpRequest) -> User:
    """The request's user. A visitor is signed in as a guest: the same one, if they send the form twice."""
    if isinstance(request.user, User):
        return request.user
    guest = _just_made(request) or _create_once(request)
    if not guest.is_active:
        raise suspensions.refusal(guest)
    _sign_in(request, guest)
    return guest


def resume(request: HttpRequest) -> None:
    """Sign a visitor in as the guest that their browser has just made, if there is one."""
    guest = _just_made(request)
    if guest and guest.is_active:
        _sign_in(request, guest)


def _just_made(request: HttpRequest) -> User | None:
    key = browser_keys.for_guest(request)
    recent = User.objects.filter(is_guest=True, date_joined__gt=timezone.now() - FOUND_FOR)
    return recent.filter(browser_key=key).first() if key else None


def _create_once(request: HttpRequest) -> User:
    """Of two requests that run at once, the unique key lets only one make a guest."""
    key = browser_keys.for_guest(request)
    if key is None:
        return create(request)
    limits.check("guests", request)
    holder = User.objects.filter(browser_key=key)
    try:
        with transaction.atomic():
            holder.exclude(is_guest=True, date_joined__gt=timezone.now() - FOUND_FOR).update(browser_key=None)
            guest = _new_guest()
            guest.browser_key = key
            guest.save(update_fields=["browser_key"])
    except IntegrityError:
        return holder.get(is_guest=True)
    return guest


def _new_guest() -> User:
    guest = User(is_guest=True)
    guest.set_unusable_password()
    return guest.save_with_generated_name("Guest")


def _sign_in(request: HttpRequest, guest: User) -> None:
    login(request, guest, settings.AUTHENTICATION_BACKENDS[0])
    request.session.set_expiry(int(KEPT_FOR.total_seconds()))
