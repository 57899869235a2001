"""The site's key, with which it signs each push (RFC 8292), and the keys that a browser gives (RFC 8291)."""

import re
import time
from email.utils import parseaddr
from functools import lru_cache
from urllib.parse import urlsplit

from django.conf import settings
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from accounts.models import PushKey

# Apple asks that a signature is renewed at most once an hour. No service takes one that lasts over a day.
SIGNATURE_HOURS = 12


def of_site() -> PushKey:
    """It is made when it is first needed. If two processes do that at once, both get the same one."""
    return PushKey.objects.filter(pk=1).first() or PushKey.objects.get_or_create(pk=1, defaults=_new())[0]


def authorization(key: PushKey, service: str) -> str:
    token = _token(key.secret, service, _contact(), int(time.time() // 3600))
    return f"vapid t={token},k={key.public}"


def is_browsers_key(text: str) -> bool:
    from cryptography.hazmat.primitives.asymmetric import ec

    point = _decoded(text)
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        return False
    # The shorter form of a point is valid too, but cannot be used in a push.
    return len(point) == 65


def is_browsers_secret(text: str) -> bool:
    return len(_decoded(text)) == 16


def tidied(text: str) -> str:
    """A valid key in the URL's alphabet of Base64, with no padding."""
    return urlsafe_base64_encode(_decoded(text))


def _decoded(text: str) -> bytes:
    try:
        return urlsafe_base64_decode(text) if re.fullmatch(r"[\w+/-]+={0,2}", text, re.ASCII) else b""
    except ValueError:
        return b""


def _new() -> dict[str, str]:
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    key = ec.generate_private_key(ec.SECP256R1())
    point = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    # In hexadecimal, which the log hides.
    return {"secret": f"{key.private_numbers().private_value:064x}", "public": urlsafe_base64_encode(point)}


def _contact() -> str:
    """How a push service can reach the operator. Apple refuses one whose host does not exist."""
    site = urlsplit(settings.LUDO_SITE_URL)
    if site.scheme == "https":
        return f"https://{site.hostname}"
    return f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"


@lru_cache(maxsize=64)
def _token(secret: str, service: str, contact: str, hour: int) -> str:
    from cryptography.hazmat.primitives.asymmetric import ec
    from py_vapid import jwt

    claims = {"aud": service, "sub": contact, "exp": (hour + SIGNATURE_HOURS) * 3600}
    return str(jwt.sign(claims, ec.derive_private_key(int(secret, 16), ec.SECP256R1())))
