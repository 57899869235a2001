"""Recognises two requests from one browser before either has been given a session.

A second tap cancels the first answer and its cookies, so all that the two requests share is the CSRF cookie.
A hash of that is stored on the user that the first request makes. It finds a new guest again. For an account
it is never enough: the password must be right too.
"""

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import salted_hmac


def for_guest(request: HttpRequest) -> str | None:
    return _key(request, "guest")


def for_account(request: HttpRequest, name: str) -> str | None:
    return _key(request, f"account {name.strip().lower()}")


def _key(request: HttpRequest, purpose: str) -> str | None:
    secret = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    return salted_hmac(__name__, f"{secret} {purpose}", algorithm="sha256").hexdigest() if secret else None
