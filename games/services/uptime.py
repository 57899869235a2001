"""Whether the site was answering, so that neither downtime nor overload runs down anyone's clock."""

from datetime import datetime, timedelta

from django.db.models import Case, F, Value, When
from django.utils import timezone

from games.models import Game, Uptime

BEAT_SECONDS = 2
# A longer silence from every web process counts as downtime.
LONGEST_GAP = timedelta(seconds=6)


def beat(after_a_break: bool = False) -> None:
    """Note that a web process is serving. Each calls this every `BEAT_SECONDS`.

    A break in any one process counts for the whole site, because any player may have been sent to it.
    """
    now = timezone.now()
    since = Case(When(last_beat__lt=now - LONGEST_GAP, then=Value(now)), default=F("since"))
    if not Uptime.objects.update(since=now if after_a_break else since, last_beat=now):
        Uptime.objects.get_or_create(id=1, defaults={"since": now, "last_beat": now})


def unbroken_since(moment: datetime) -> bool:
    uptime = Uptime.objects.first()
    return uptime is None or (uptime.since <= moment and timezone.now() - uptime.last_beat <= LONGEST_GAP)


def clocked_games() -> set[str]:
    """The ids of the running games that have a clock."""
    running = Game.objects.filter(due_at__isnull=False, missed_turns__isnull=False)
    return set(running.values_list("id", flat=True))
