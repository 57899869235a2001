"""Whether players could reach the site, so that its downtime never runs down anyone's clock."""

from datetime import datetime, timedelta

from django.db.models import Case, F, Value, When
from django.utils import timezone

from games.models import Uptime

BEAT_SECONDS = 2
# A longer silence from every web process counts as downtime.
LONGEST_GAP = timedelta(seconds=6)


def beat() -> None:
    """Note that a web process is serving. Each calls this every `BEAT_SECONDS`."""
    now = timezone.now()
    since = Case(When(last_beat__lt=now - LONGEST_GAP, then=Value(now)), default=F("since"))
    if not Uptime.objects.update(since=since, last_beat=now):
        Uptime.objects.get_or_create(id=1, defaults={"since": now, "last_beat": now})


def unbroken_since(moment: datetime) -> bool:
    uptime = Uptime.objects.first()
    return uptime is None or (uptime.since <= moment and timezone.now() - uptime.last_beat <= LONGEST_GAP)
