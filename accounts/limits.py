"""Every rate limit of the site."""

import time

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.refusals import Refusal

# name: (requests, seconds)
LIMITS = {
    "guests": (300, 3600),
    "new games": (120, 600),
    "queue": (300, 60),
    "actions": (1200, 60),
    "reviews": (60, 600),
    "reactions": (12, 60),
    "exports": (10, 3600),
    "streams": (600, 60),
}

# The limits that allauth keeps itself, in its own notation. A key is the name or email address tried.
ALLAUTH_LIMITS = {
    "signup": "120/10m/ip",
    "login": "300/5m/ip",
    "login_failed": "120/5m/ip,10/5m/key",
    "reset_password": "60/10m/ip,3/10m/key",
    "reset_password_from_key": "60/5m/ip",
    "change_password": "10/5m/user",
    "reauthenticate": "10/5m/user",
    "manage_email": "10/5m/user",
    "confirm_email": "1/3m/key",
}


def check(name: str, request: HttpRequest) -> None:
    """Count this request against its user, or its address if it has none. Raises a 429 Refusal."""
    if not settings.LUDO_RATE_LIMITS:
        return
    allowed, seconds = LIMITS[name]
    window, elapsed = divmod(int(time.time()), seconds)
    who = request.META["REMOTE_ADDR"] if name == "guests" else request.user.pk or request.META["REMOTE_ADDR"]
    key = f"limit:{name.replace(' ', '-')}:{who}:{window}"
    if not cache.add(key, 1, seconds) and cache.incr(key) > allowed:
        raise Refusal(429, "rate_limited", _("Too many requests. Please wait a moment."), seconds - elapsed)
