"""Recognises two copies of a form from one browser, before either has been given a session.

A second tap cancels the first answer and its cookies, so all that the two requests share is the CSRF cookie.
A hash of that is stored on the user that the first request makes. The cookie can be worked out from any form,
so it proves little: `guests` says when it finds a guest, and for an account the password must be right too.
"""

import hashlib
import secrets

from django.conf import settings
from django.http import HttpRequest


def for_guest(request: HttpRequest) -> str | None:
    return _key(request, f"guest {request.path}")


def for_account(request: HttpRequest, name: str) -> str | None:
    return _key(request, f"account {name.strip().lower()}")


def for_device_code(request: HttpRequest) -> str:
    """A browser that has no cookie is never recognised."""
    return _key(request, "device code") or secrets.token_hex(32)


def spent(key: str) -> str:
    """What is stored in place of a key that must sign nobody in any more."""
    return "-" + key[1:]


def _key(request: HttpRequest, purpose: str) -> str | None:
    secret = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    return hashlib.sha256(f"{secret} {purpose}".encode()).hexdigest() if secret else None
