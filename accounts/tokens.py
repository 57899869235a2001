"""Personal API tokens."""

import hashlib
import secrets
from base64 import urlsafe_b64encode

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.models import ApiToken, User
from core import rows

MOST = 20

_USER = rows.Columns(User)


@transaction.atomic
def issue(user: User, name: str, form_key: str = "") -> str:
    """Make a token and return its text, which is not stored. Raises a ValidationError if there are too many.

    The text is worked out from `form_key`, a random value that is not stored either. So a form that is sent
    again with the same key gets the same token back, and makes no other.
    """
    form_key = form_key or secrets.token_urlsafe()
    User.objects.lock(user.pk)
    held = list(user.api_tokens.all())
    for token in held:
        for secret in (settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS):
            if token.name == name and token.digest == _digest(text := _text(token, form_key, secret)):
                return text
    if len(held) >= MOST:
        raise ValidationError(_("You can have %(most)s tokens. Revoke one first.") % {"most": MOST})
    # The text depends on the row's id, so a revoked token can never be made again.
    token = ApiToken.objects.create(user=user, name=name, digest=secrets.token_hex(32))
    text = _text(token, form_key, settings.SECRET_KEY)
    ApiToken.objects.filter(pk=token.pk).update(digest=_digest(text))
    return text


def revoke_all(user: User) -> None:
    ApiToken.objects.filter(user=user).delete()


def owner(token: str, is_active: bool = True) -> User | None:
    return _USER.first(
        "JOIN accounts_apitoken ON user_id = accounts_user.id WHERE digest = %s AND is_active = %s",
        [_digest(token), is_active],
    )


def find(token: str) -> ApiToken | None:
    return ApiToken.objects.filter(digest=_digest(token)).first()


def _text(token: ApiToken, form_key: str, secret: str) -> str:
    signature = salted_hmac(__name__, f"{token.pk} {form_key}", secret, algorithm="sha256").digest()
    return "ludo_" + urlsafe_b64encode(signature).decode().rstrip("=")


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
