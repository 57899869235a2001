"""Keeps a browser's other tabs, second taps and alerts working while it signs up or in."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth import user_logged_in, user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import rotate_token

from accounts import guests
from accounts.models import Subscription

Handler = Callable[[HttpRequest], HttpResponse]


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


@receiver(user_logged_out)
def _end_alerts(request: Any, **_signal: Any) -> None:
    if request.session.session_key:
        Subscription.objects.filter(session_key=request.session.session_key).delete()


def _keep_alerts(request: Any) -> None:
    """Signing up or in, and a new password, give the browser's session another key."""
    old_key = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    if not old_key.isalnum() or request.session.session_key == old_key or request.user.is_anonymous:
        return
    own = Subscription.objects.filter(session_key=old_key, user=request.user)
    if own.exists():
        # A session that was emptied has no key until it is saved.
        request.session.save()
        own.update(session_key=request.session.session_key)


def keep_cookies(get_response: Handler) -> Handler:
    def middleware(request: Any) -> HttpResponse:
        request.csrf_secret, request.signed_out = request.META.get("CSRF_COOKIE"), False
        response = get_response(request)
        if request.signed_out:
            return response
        if request.method == "POST" and response.status_code == 302 and request.user.is_anonymous:
            # A second tap that found its work done, such as a seat taken, still needs the first one's guest.
            guests.resume(request)
        if request.method == "POST" and response.status_code < 500:
            _keep_alerts(request)
        # Django deletes the cookie of a session that has ended. But when a sign-in ended it, the browser
        # may hold the new session's cookie by the time that this answer arrives.
        request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)
        return response

    return middleware
