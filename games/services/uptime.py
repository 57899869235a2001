"""When the site kept players waiting, so that a clock gives back that time and no more."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Min
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.models import CLOCK_IS_RUNNING, Delay, Game, Uptime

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
    return _lost_to(_delays_since(start, game_id), start, allowed)


def was_delayed(start: datetime, game_id: str) -> bool:
    """Whether the site has kept this game waiting at any time since then."""
    return bool(_delays_since(start, game_id))


def give_back(slow_games: Sequence[Game]) -> None:
    """Move these games' deadlines on by the time that the site has taken, in memory.

    A clock gets its time back only as it runs out. A slow game's players plan by its deadline.
    """
    delays = _delays_since(min(game.waits_since for game in slow_games)) if slow_games else []
    for game in slow_games:
        if lost := _lost_to(delays, game.waits_since, game.turn_time):
            game.acts_at = game.waits_since + game.turn_time + lost


def clocked_games() -> set[str]:
    """The ids of the running games that have a clock."""
    return set(Game.objects.filter(CLOCK_IS_RUNNING).values_list("id", flat=True))


def forget_old_delays() -> None:
    """Those that ended a day before the oldest timed wait began."""
    timed = Game.objects.filter(due_at__isnull=False).exclude(turn_seconds=None, turn_hours=None)
    oldest = timed.aggregate(start=Min(Coalesce("played_at", "created_at")))["start"]
    Delay.objects.filter(ended__lt=(oldest or timezone.now()) - timedelta(days=1)).delete()


def _delays_since(start: datetime, game_id: str = WHOLE_SITE) -> list[tuple[datetime, datetime]]:
    now = timezone.now()
    stored = Delay.objects.filter(game__in={WHOLE_SITE, game_id}, ended__gt=start)
    # Read first, so that a beat between the two reads hides no downtime.
    silent = Uptime.objects.filter(last_beat__lt=now - LONGEST_GAP).values_list("last_beat", flat=True)
    going_on = [(last_beat, now + RECOVERY) for last_beat in silent]
    return sorted([*going_on, *stored.values_list("began", "ended")])


def _lost_to(delays: list[tuple[datetime, datetime]], start: datetime, allowed: timedelta) -> timedelta:
    lost, counted_to = timedelta(), start
    for began, ended in delays:
        if began < start + allowed + lost and ended > counted_to:
            lost, counted_to = lost + (ended - max(began, counted_to)), ended
    return lost
