"""Every rate limit of the site. Each leaves room for a classroom behind one address."""

import ipaddress
import time

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext as _

from core.refusals import RateLimited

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

# The event streams that one address may hold open at once.
OPEN_STREAMS = 300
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
    """Count this request against its user, or its address if it has none. Raises RateLimited."""
    if not settings.LUDO_RATE_LIMITS:
        return
    allowed, seconds = LIMITS[name]
    window, elapsed = divmod(int(time.time()), seconds)
    user = None if name == "guests" else request.user.pk
    key = f"limit:{name.replace(' ', '-')}:{user or network(request.META['REMOTE_ADDR'])}:{window}"
    if _count(key, seconds) > allowed:
        raise RateLimited(_("Too many requests. Please wait a moment."), retry_after=seconds - elapsed)


def network(address: str) -> str:
    """What counts as one address. Under IPv6, one subscriber has a whole /64."""
    try:
        parsed = ipaddress.IPv6Address(address) if ":" in address else None
    except ValueError:
        parsed = None
    if parsed is None:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Address(int(parsed) >> 64 << 64))


def _count(key: str, seconds: int) -> int:
    for _attempt in range(2):
        try:
            return cache.incr(key)
        except ValueError:
            if cache.add(key, 1, seconds):
                break
    return 1
