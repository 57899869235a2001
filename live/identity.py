"""Ends a connection when its viewer is no longer who they were: signed out, suspended or deleted."""

from typing import Any

from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import User
from core import notices
from live.pages import Page
from live.parts import RECONNECT, Drawing, Shown, part

# A notice passes through the database's log, so it holds too little of a session's key to be used as one.
_KEY_SHOWN = 8
# No notice comes when a session expires, or on SQLite when a command in another process changes a password.
CHECK_SECONDS = 300


def of_session(session_key: str) -> Shown:
    """The server adds this part to each connection that has a session."""
    return Shown("identity", (session_key[:_KEY_SHOWN], session_key))


@part("identity", "session:{0}", "account:{user}", is_urgent=True)
def _identity(page: Page, stamp: str, shown_key: str, session_key: str) -> Drawing:
    assert isinstance(page.viewer, User)
    unchanged = {name: getattr(page.viewer, name) for name in ("pk", "password", "is_guest", "is_staff")}
    is_same = User.objects.filter(is_active=True, **unchanged).exists()
    session = Session.objects.filter(pk=session_key, expire_date__gt=timezone.now())
    return Drawing(go="" if is_same and session.exists() else RECONNECT, again_in=CHECK_SECONDS)


@receiver([post_save, post_delete], sender=User)
def _account_changed(instance: User, created: bool = False, **_signal: Any) -> None:
    if not created:
        notices.announce(f"account:{instance.pk}")


@receiver(post_delete, sender=Session)
def _session_ended(instance: Session, **_signal: Any) -> None:
    notices.announce(f"session:{instance.pk[:_KEY_SHOWN]}")
