from allauth.account.auth_backends import AuthenticationBackend

from accounts import names
from accounts.models import Sanction, User


class NameOrEmailBackend(AuthenticationBackend):
    def _authenticate_by_username(self, username: str, password: str) -> User | None:
        # allauth's own search for a name in any letter case would read the whole table.
        name = username.strip()
        return self._check_password(User.objects.named(name) or _formerly_named(name), password)


def _formerly_named(name: str) -> User | None:
    """Someone whose name was reset while they were away knows no other to sign in with."""
    resets = Sanction.objects.filter(former_key=names.key(name), former_name__iexact=name, ended_at=None)
    return User.objects.filter(sanctions__in=resets).first() if name else None
