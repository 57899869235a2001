"""When the site kept players waiting, so that a clock gives back that time and no more."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Min, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.models import Delay, Game, Uptime

BEAT_SECONDS = 2
# A longer silence from every web process counts as downtime.
LONGEST_GAP = timedelta(seconds=6)
# After downtime or a refusal, a page waits about this long before it tries again.
RECOVERY = timedelta(seconds=3)
WHOLE_SITE = ""


@transaction.atomic
def beat(late_since: Mapping[str, datetime] | None = None, is_first: bool = False) -> None:
    """Note that a web process is serving. Each calls this every `BEAT_SECONDS`.

    `late_since` says since when it has kept each game waiting, or the WHOLE_SITE. One process speaks for the
    whole site, because any player may have been sent to it. Its first beat ends a stop, however short.
    """
    now, late = timezone.now(), dict(late_since or {})
    uptime, is_new = Uptime.objects.select_for_update().get_or_create(
        id=1, defaults={"since": now, "last_beat": now}
    )
    if not is_new and (is_first or now - uptime.last_beat > LONGEST_GAP):
        late[WHOLE_SITE] = min(uptime.last_beat, late.get(WHOLE_SITE, now))
    if began := late.pop(WHOLE_SITE, None):
        uptime.since = now
        going_on = Delay.objects.filter(game=WHOLE_SITE, began__lte=began, ended__gte=began)
        if not going_on.update(ended=now + RECOVERY):
            Delay.objects.create(game=WHOLE_SITE, began=began, ended=now + RECOVERY)
    Delay.objects.bulk_create(Delay(game=game, began=since, ended=now) for game, since in late.items())
    uptime.last_beat = now
    uptime.save()


def time_lost(start: datetime, allowed: timedelta, game_id: str = WHOLE_SITE) -> timedelta:
    """What the site has taken from a wait of this length. Time after the wait ran out does not count."""
    now = timezone.now()
    stored = Delay.objects.filter(game__in={WHOLE_SITE, game_id}, ended__gt=start)
    # Read first, so that a beat between the two reads hides no downtime.
    silent = Uptime.objects.filter(last_beat__lt=now - LONGEST_GAP).values_list("last_beat", flat=True)
    delays = [(last_beat, now + RECOVERY) for last_beat in silent] + [*stored.values_list("began", "ended")]
    lost, counted_to = timedelta(), start
    for began, ended in sorted(delays):
        if began < start + allowed + lost and ended > counted_to:
            lost, counted_to = lost + (ended - max(began, counted_to)), ended
    return lost


def clocked_games() -> set[str]:
    """The ids of the running games that have a clock."""
    return set(_clocked().values_list("id", flat=True))


def forget_old_delays() -> None:
    """Those that ended a day before the oldest running clock began."""
    oldest = _clocked().aggregate(start=Min(Coalesce("played_at", "created_at")))["start"]
    Delay.objects.filter(ended__lt=(oldest or timezone.now()) - timedelta(days=1)).delete()


def _clocked() -> QuerySet[Game]:
    return Game.objects.filter(due_at__isnull=False, turn_seconds__isnull=False)
