from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from accounts import passwords
from accounts.models import User
from core import rows

_USER = rows.Columns(User)


class NameOrEmailBackend(ModelBackend):
    """Sessions store this class's path, so moving it would sign everyone out."""

    def get_user(self, user_id: Any) -> User | None:
        return _USER.first("WHERE id = %s AND is_active", [user_id])

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> User | None:
        """With the limits of `passwords.check`. The caller must turn a suspended account away."""
        return passwords.check(request, username or "", password or "") if request else None
