"""Deleting expired sessions and idle guests."""

import logging
import time

from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone

from accounts import guests
from accounts.models import User
from core.personal_data import declared
from players.services import deletion

log = logging.getLogger(__name__)

BATCH = 500
# Reviews share the slow queue, and someone is waiting for each of those.
TURN_SECONDS = 1.0


def prune() -> bool:
    """Take one short turn at deleting expired sessions and idle guests. Says whether to take another."""
    now, deadline = timezone.now(), time.monotonic() + TURN_SECONDS
    expired = list(Session.objects.filter(expire_date__lt=now).values_list("pk", flat=True)[:BATCH])
    Session.objects.filter(pk__in=expired).delete()
    since = now - guests.KEPT_FOR
    idle = User.objects.filter(is_guest=True, last_seen__lt=since)
    for kept in declared("keeps_guests"):
        idle = idle.exclude(kept(since))
    erased = 0
    for guest in idle.order_by("last_seen")[:BATCH]:
        try:
            with transaction.atomic():
                # They may have come back, or signed up, since the list was read.
                if idle.filter(pk=guest.pk).select_for_update(no_key=True):
                    deletion.erase(guest)
                    erased += 1
        except Exception:
            log.exception("Could not prune guest %s", guest.pk)
        if erased and time.monotonic() > deadline:
            break
    return len(expired) == BATCH or (erased > 0 and idle.exists())
