"""The code with which a guest, who has no password, signs in on another device."""

import re
import secrets
from datetime import timedelta

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts import browser_keys, guests, suspensions
from accounts.models import DeviceCode, User
from core import codes, limits

# The pages give the same numbers. Digits have no case, and every keyboard has them.
LASTS, DIGITS = timedelta(minutes=10), 12
WRONG_CODES = "wrong device codes from a network"

_LOOK_ALIKES = str.maketrans("oOlIi|", "001111")
# A whole code, with or without the sentence that it was sent in.
_CODE = re.compile(rf"(?<!\d)\d(?:[\W_]*\d){{{DIGITS - 1}}}(?!\d)", re.ASCII)


@transaction.atomic
def issue(guest: User, form_key: str) -> str:
    """A code in groups of four, which ends their earlier one.

    It is worked out from `form_key`, a random value that is not stored. So two copies of a form get the same
    code, while that can be used.
    """
    User.objects.lock_active(guest)
    code = _code(guest, form_key or secrets.token_urlsafe())
    sent_before = DeviceCode.objects.filter(user=guest, digest=_digest(code)).first()
    if sent_before and (sent_before.used_by or sent_before.expires_at <= timezone.now()):
        code, sent_before = _code(guest, secrets.token_urlsafe()), None
    if not sent_before:
        values = {"digest": _digest(code), "expires_at": timezone.now() + LASTS, "used_by": ""}
        DeviceCode.objects.update_or_create(user=guest, defaults=values)
    return " ".join(re.findall("....", code))


def use(request: HttpRequest, typed: str) -> User:
    """Sign the browser in as the code's guest, merging any guest that it has. Raises ValidationError."""
    code, network = _read(typed), limits.network(request.META["REMOTE_ADDR"])
    if not limits.attempt(WRONG_CODES, network):
        raise ValidationError(_("Too many wrong codes. Please wait ten minutes."))
    now, browser = timezone.now(), browser_keys.for_device_code(request)
    digests = [_digest(code, key) for key in (settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS)]
    open_codes = DeviceCode.objects.filter(
        Q(used_by="") | Q(used_by=browser), digest__in=digests, expires_at__gt=now, user__is_guest=True
    )
    found = open_codes.select_related("user").first()
    if found and not found.user.is_active:
        raise suspensions.refusal(found.user)
    if found and found.user == request.user and not found.used_by:
        raise ValidationError(_("That is this device’s own code. Type it on the other device."))
    # Of two browsers that send it at once, only one changes the row.
    unspent = DeviceCode.objects.filter(used_by__in=["", browser], digest__in=digests)
    if not (
        found and unspent.update(used_by=browser, expires_at=min(found.expires_at, now + guests.FOUND_FOR))
    ):
        raise ValidationError(_("That code is wrong, used or too old. Get a new one on your other device."))
    limits.take_back(WRONG_CODES, network)
    guests.hand_over(request, found.user)
    guests.sign_in(request, found.user)
    return found.user


def prune() -> None:
    DeviceCode.objects.filter(expires_at__lt=timezone.now()).delete()


def _read(typed: str) -> str:
    text = codes.plain(typed[:400])
    found = _CODE.search(text) or _CODE.search(text.translate(_LOOK_ALIKES))
    if found is None:
        raise ValidationError(_("A code has 12 digits."))
    return re.sub(r"\D", "", found[0])


def _code(guest: User, form_key: str) -> str:
    number = int(
        salted_hmac(f"{__name__}.code", f"{guest.pk} {form_key}", algorithm="sha256").hexdigest(), 16
    )
    return f"{number % 10**DIGITS:0{DIGITS}}"


def _digest(code: str, secret: str | bytes | None = None) -> str:
    """Keyed, since every code could otherwise be tried against a copy of the database."""
    return salted_hmac(f"{__name__}.digest", code, secret, algorithm="sha256").hexdigest()
