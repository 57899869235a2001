import logging
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth import user_logged_in, user_logged_out
from django.db import DatabaseError
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import rotate_token
from django.utils import timezone

from accounts import guests
from accounts.models import User

log = logging.getLogger(__name__)

Handler = Callable[[HttpRequest], HttpResponse]

NOTED_EVERY = timedelta(days=1)


@receiver(user_logged_in)
def _keep_csrf_secret(request: Any, **_signal: Any) -> None:
    """Django changes the secret at each sign-in, which would break the forms of every open page."""
    if getattr(request, "csrf_secret", None):
        request.META["CSRF_COOKIE"] = request.csrf_secret


@receiver(user_logged_out)
def _change_csrf_secret(request: Any, **_signal: Any) -> None:
    """The next person at this browser must not be able to send a form again from its history."""
    rotate_token(request)
    request.signed_out = True


def keep_cookies(get_response: Handler) -> Handler:
    """Keeps a browser's other tabs and second taps working while it signs up or in."""

    def middleware(request: Any) -> HttpResponse:
        request.csrf_secret, request.signed_out = request.META.get("CSRF_COOKIE"), False
        response = get_response(request)
        if request.signed_out:
            return response
        if request.method == "POST" and response.status_code == 302 and request.user.is_anonymous:
            # A second tap that found its work done, such as a seat taken, still needs the first one's guest.
            guests.resume(request)
        # Django deletes the cookie of a session that has ended. But when a sign-in ended it, the browser
        # may hold the new session's cookie by the time that this answer arrives.
        request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)
        return response

    return middleware


def presence(get_response: Handler) -> Handler:
    """Notes a player's visit once a day, and a new guest's first. Otherwise it makes no query."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # The API puts a token's owner here. Any other user has been read only if the session has.
        user = request.user
        if response.status_code < 500 and (type(user) is User or request.session.accessed):
            try:
                if isinstance(user, User) and user.pk:
                    _note_visit(request, user)
                    if _is_in_browser(request):
                        _keep_language(request, user)
                        guests.note_session(request, user)
            except DatabaseError as error:
                # The view has done its work, so its answer must still go out.
                log.warning("Could not note a visit: %s", type(error).__name__)
        return response

    return middleware


def _is_in_browser(request: HttpRequest) -> bool:
    return request.session.accessed and not request.session.is_empty()


def _note_visit(request: HttpRequest, user: User) -> None:
    now = timezone.now()
    if user.last_seen <= now - NOTED_EVERY:
        User.objects.filter(pk=user.pk).update(last_seen=now)
        if _is_in_browser(request):
            # Saving the session renews it, so that nobody who keeps coming is signed out.
            request.session.modified = True


def _keep_language(request: HttpRequest, user: User) -> None:
    """A player with no language of their own takes the one that was chosen in this browser."""
    chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)
    if not user.language and chosen in dict(settings.LANGUAGES):
        User.objects.filter(pk=user.pk, language="").update(language=chosen)
