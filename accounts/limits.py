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
