"""Personal API tokens."""

import hashlib
import secrets

from accounts.models import ApiToken, User

MOST = 20


def issue(user: User, name: str) -> str:
    """Make a token. This is the only time that its text is known."""
    token = f"ludo_{secrets.token_urlsafe(32)}"
    ApiToken.objects.create(user=user, name=name, digest=_digest(token))
    return token


def owner(token: str) -> User | None:
    return User.objects.filter(api_tokens__digest=_digest(token), is_active=True).first()


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
