"""Django's sessions in the database, read with plain SQL, since every move reads one."""

from typing import Any

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.core import signing
from django.utils import timezone

from accounts.models import User
from core import rows

_SESSION = rows.Columns(Session)


class SessionStore(db.SessionStore):
    """The name of this class is part of each session's signature."""

    def load(self) -> dict[str, Any]:
        session = _SESSION.first("WHERE session_key = %s", [self.session_key])
        if not session or session.expire_date <= timezone.now():
            # This also forgets the key.
            return super().load()
        data: dict[str, Any] = self.decode(session.session_data)
        if data and settings.SECRET_KEY_FALLBACKS and not self._has_current_signature(session):
            self._sign_again(session, data)
        return data

    def _has_current_signature(self, session: Session) -> bool:
        try:
            signing.loads(session.session_data, salt=self.key_salt, fallback_keys=[])
        except signing.BadSignature:
            return False
        return True

    def _sign_again(self, session: Session, data: dict[str, Any]) -> None:
        """Move a session from an earlier secret key to the current one, under the cookie that it has.

        Django would give it a new cookie, and a guest whose browser missed that one answer would be lost.
        """
        user = User.objects.filter(pk=data.get(SESSION_KEY, 0)).first()
        if user and data.get(HASH_SESSION_KEY) in set(user.get_session_auth_fallback_hash()):
            data[HASH_SESSION_KEY] = user.get_session_auth_hash()
        unchanged = Session.objects.filter(pk=session.pk, session_data=session.session_data)
        unchanged.update(session_data=self.encode(data))


def signs_in(session_key: str, user: User) -> bool:
    """Whether a request with this session would be the user's."""
    data = SessionStore(session_key).load()
    is_theirs = data.get(SESSION_KEY) == str(user.pk)
    return is_theirs and data.get(HASH_SESSION_KEY) == user.get_session_auth_hash()
