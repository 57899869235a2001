"""Every rate limit of the site. Each leaves room for a classroom behind one address.

The counting is our own. `limits` has its own storage, so it would not fall back to memory while Redis is down
as the site's cache does. django-ratelimit cannot take back or clear a count, which wrong passwords need.
"""

import hashlib
import ipaddress
import time
from contextlib import suppress

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext as _

from core.refusals import RateLimited

# name: (requests, seconds)
LIMITS = {
    "guests": (300, 3600),
    "new games": (120, 600),
    "new rooms and tournaments": (20, 3600),
    "queue": (300, 60),
    "lobby": (1800, 60),
    "tournaments": (1800, 60),
    "actions": (1200, 60),
    "reviews": (60, 600),
    "analysis": (300, 60),
    "puzzles": (300, 60),
    "reactions": (12, 60),
    "messages": (30, 60),
    "reports": (20, 600),
    "blocks": (60, 600),
    "alert settings": (60, 600),
    "codes for another device": (10, 3600),
    "exports": (10, 3600),
    "streams": (1800, 60),
}

# Limits on something other than the caller. name: (attempts, seconds from the first attempt)
ATTEMPTS = {
    "wrong passwords from a network": (120, 300),
    "wrong passwords for a name or email": (10, 300),
    "wrong passwords for an account": (10, 300),
    "confirmation mails to an email": (3, 600),
    "wrong device codes from a network": (30, 600),
    "reports from a network": (200, 3600),
}

BODY_BYTES = 64 * 1024
# By path. deploy/nginx.conf has these too.
LARGER_BODIES: dict[str, int] = dict.fromkeys(["/api/v1/records/", "/offline/records/"], 512 * 1024)
# A record's steps. Four easy computers under the slowest rules take about a quarter of this.
RECORD_STEPS = 3000
# In format 4. Six easy computers under the slowest rules take about half of this, which fits in the body.
EXTENDED_RECORD_STEPS = 12_000
# The records that one player can have stored in any 24 hours.
RECORDS_A_DAY = 50
# The people whom one player can have blocked at once.
BLOCKS = 500
# One reporter's: in any 24 hours, and of one player while staff have yet to deal with them.
REPORTS_A_DAY = 20
OPEN_REPORTS_OF_A_PLAYER = 5

# The live connections that one address may hold open at once.
OPEN_STREAMS = 1000
# The limits that allauth keeps itself, in its own notation. A key is the email address given.
ALLAUTH_LIMITS: dict[str, str | None] = {
    "signup": "120/10m/ip",
    "login": "300/5m/ip",
    "reset_password": "60/10m/ip,3/10m/key",
    "reset_password_from_key": "60/5m/ip",
    "change_password": "10/5m/user",
    "reauthenticate": "10/5m/user",
    "manage_email": "10/5m/user",
    # ATTEMPTS replaces these two.
    "login_failed": None,
    "confirm_email": None,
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


def check_reports(request: HttpRequest) -> None:
    """Anyone can be a new guest, so reports count against their network too. Raises RateLimited."""
    check("reports", request)
    if not attempt("reports from a network", network(request.META["REMOTE_ADDR"])):
        raise RateLimited(_("Too many requests. Please wait a moment."), retry_after=600)


def attempt(name: str, subject: object) -> bool:
    """Count one of ATTEMPTS against the subject, and say whether it is allowed."""
    allowed, seconds = ATTEMPTS[name]
    return not settings.LUDO_RATE_LIMITS or _count(_attempts_key(name, subject), seconds) <= allowed


def take_back(name: str, subject: object) -> None:
    # The count may have expired.
    with suppress(ValueError):
        cache.decr(_attempts_key(name, subject))


def clear(name: str, subject: object) -> None:
    cache.delete(_attempts_key(name, subject))


def network(address: str) -> str:
    """What counts as one address. Under IPv6, one subscriber has a whole /64."""
    try:
        parsed = ipaddress.IPv6Address(address) if ":" in address else None
    except ValueError:
        parsed = None
    if parsed is None:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Address(int(parsed) >> 64 << 64))


def _attempts_key(name: str, subject: object) -> str:
    return "attempts:" + hashlib.sha256(f"{name}:{subject}".encode()).hexdigest()


def _count(key: str, seconds: int) -> int:
    for _attempt in range(2):
        try:
            return cache.incr(key)
        except ValueError:
            if cache.add(key, 1, seconds):
                break
    return 1
