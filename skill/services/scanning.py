"""Finding the games that no ending announces: those from before the rating, and abandoned ones."""

from itertools import takewhile

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from games.models import Seat
from skill.models import Performance, Scan
from skill.services import eligibility

BATCH = 500


def scan() -> None:
    """Look at one batch of seats in each direction, and make those that count due."""
    now, reached = timezone.now(), Scan.objects.first() or _begin()
    seats = Seat.objects.select_related("game")
    older = list(seats.filter(id__lt=reached.oldest).order_by("-id")[:BATCH])
    begun_by = now - eligibility.ABANDONED_AFTER
    following = seats.filter(id__gt=reached.newest).order_by("id")
    # Mostly the very next seat is too young, and then no batch is read.
    first = following.first()
    batch = following[:BATCH] if first and first.game.created_at <= begun_by else []
    newer = list(takewhile(lambda seat: seat.game.created_at <= begun_by, batch))
    if not (older or newer):
        return
    rows = [Performance(seat=seat, due_at=now) for seat in older + newer if _is_wanted(seat)]
    with transaction.atomic():
        Performance.objects.bulk_create(rows, ignore_conflicts=True)
        Scan.objects.filter(oldest=reached.oldest, newest=reached.newest).update(
            oldest=older[-1].pk if older else reached.oldest, newest=newer[-1].pk if newer else reached.newest
        )


def _begin() -> Scan:
    last = Seat.objects.aggregate(last=Max("id"))["last"] or 0
    return Scan.objects.get_or_create(id=1, defaults={"oldest": last + 1, "newest": last})[0]


def _is_wanted(seat: Seat) -> bool:
    game = seat.game
    will_be_announced = not game.ending and eligibility.ends_by_itself(game)
    return seat.user_id is not None and not will_be_announced and eligibility.counts(game)
