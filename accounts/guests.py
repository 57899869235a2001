"""Guests. A visitor's first action makes one, and a page view never does."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth import login
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import browser_keys, suspensions
from accounts.models import User
from core import limits
from core.personal_data import call_each
from core.refusals import Conflict

# How long a guest is kept after their last visit.
KEPT_FOR = timedelta(days=90)
# How long a second copy of a form finds the guest that the first made, if their session is still unused.
FOUND_FOR = timedelta(minutes=2)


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
        call_each("signing_in", guest, account)


def player(request: HttpRequest) -> User:
    """The request's user. A visitor is signed in as a guest: the same one, if they send the form twice."""
    if isinstance(request.user, User):
        return request.user
    guest = _just_made(request) or _create_once(request)
    if not guest.is_active:
        raise suspensions.refusal(guest)
    sign_in(request, guest)
    return guest


def resume(request: HttpRequest) -> None:
    """Sign a visitor in as the guest that their browser has just made, if there is one."""
    guest = _just_made(request)
    if guest and guest.is_active:
        sign_in(request, guest)


def sign_in(request: HttpRequest, guest: User) -> None:
    login(request, guest, settings.AUTHENTICATION_BACKENDS[0])
    request.session.set_expiry(int(KEPT_FOR.total_seconds()))


def note_session(request: HttpRequest, user: User) -> None:
    """Once a new guest's session cookie has come back, nothing else signs anyone in as that guest."""
    key = user.browser_key
    is_new = user.is_guest and user.date_joined > timezone.now() - FOUND_FOR
    came_back = request.session.session_key == request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    if key and is_new and came_back and key != browser_keys.spent(key):
        User.objects.filter(pk=user.pk, browser_key=key).update(browser_key=browser_keys.spent(key))


def _new_guests() -> QuerySet[User]:
    return User.objects.filter(is_guest=True, date_joined__gt=timezone.now() - FOUND_FOR)


def _just_made(request: HttpRequest) -> User | None:
    key = browser_keys.for_guest(request)
    return _new_guests().filter(browser_key=key).first() if key else None


def _create_once(request: HttpRequest) -> User:
    """Of two requests that run at once, the unique key lets only one make a guest."""
    key = browser_keys.for_guest(request)
    if key is None:
        return create(request)
    if _new_guests().filter(browser_key=browser_keys.spent(key)).exists():
        # A copy that was slow on its way. A second guest's cookie would replace the one that is in use.
        raise Conflict(_("That did not get through. Please try again."))
    limits.check("guests", request)
    holder = User.objects.filter(browser_key__in=[key, browser_keys.spent(key)])
    try:
        with transaction.atomic():
            holder.filter(date_joined__lte=timezone.now() - FOUND_FOR).update(browser_key=None)
            guest = _new_guest()
            guest.browser_key = key
            guest.save(update_fields=["browser_key"])
    except IntegrityError:
        return holder.get(is_guest=True, browser_key=key)
    return guest


def _new_guest() -> User:
    guest = User(is_guest=True)
    guest.set_unusable_password()
    return guest.save_with_generated_name("Guest")
