"""Django's sessions in the database, read with plain SQL, since every move reads one."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from core import rows

_SESSION = rows.Columns(Session)


class SessionStore(db.SessionStore):
    """The name of this class is part of each session's signature."""

    def load(self) -> dict[str, Any]:
        session = _SESSION.first("WHERE session_key = %s", [self.session_key])
        if session and session.expire_date > timezone.now():
            return self.decode(session.session_data)
        # This also forgets the key.
        return super().load()
