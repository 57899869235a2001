"""Judging each game that counts. A row that is due is the work to do, and a task only a hint."""

import logging
import time
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from core import computing, notices, task_queue
from games.models import Game, Mover, Seat
from games.services.loading import LoadedGame, load_many
from skill import judging, scale
from skill.models import Performance
from skill.services import eligibility, ratings

log = logging.getLogger(__name__)

# How long a task gets before it counts as lost, and how long after a failure the next try comes.
FIRST_WAIT = timedelta(minutes=1)
RETRY = timedelta(minutes=10)
# Reviews share the slow queue, and someone may be waiting for one.
TURN_SECONDS = 1.5
BATCH = 50


def note_finish(loaded: LoadedGame, **_signal: object) -> None:
    """Runs inside the transaction that ends a game, so that none can be lost."""
    game, seats = loaded.game, [seat for seat in loaded.seats if seat.user_id]
    # A scan may have found it before it was assisted, and its row must then go.
    scanned = Performance.objects.filter(seat__in=seats)
    if not (eligibility.counts(game) or (game.assisted and scanned.exists())):
        return
    rows = [Performance(seat=seat, due_at=timezone.now() + FIRST_WAIT) for seat in seats]
    Performance.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["seat"], update_fields=["due_at"]
    )
    for row in rows:
        task_queue.after_commit("skill.tasks.count", row.seat_id, queue=task_queue.GRADES)


def count_overdue() -> bool:
    """Take one short turn, and say whether that was all. A game that always fails holds up no other."""
    now, deadline = timezone.now(), time.monotonic() + TURN_SECONDS
    overdue = Performance.objects.filter(due_at__lte=now)
    found = list(overdue.order_by("due_at", "-seat_id").values_list("seat", flat=True)[:BATCH])
    for seat_id in found:
        if overdue.filter(seat=seat_id).update(due_at=now + RETRY):
            try:
                count(seat_id)
            except Exception:
                log.exception("Could not judge seat %s", seat_id)
        if time.monotonic() > deadline:
            return False
    return len(found) < BATCH


def count(seat_id: int) -> None:
    """Does nothing for a seat that has been judged, or is gone."""
    row = Performance.objects.filter(seat=seat_id, due_at__isnull=False).select_related("seat").first()
    if row is None:
        return
    # If the game ends meanwhile, that changes `due_at`, and what is judged here is not stored.
    unchanged = Performance.objects.filter(seat=seat_id, due_at=row.due_at)
    for loaded in load_many([row.seat.game_id]):
        game = loaded.game
        abandoned_at = game.waits_since + eligibility.ABANDONED_AFTER
        if not (eligibility.counts(game) and row.seat.user_id):
            _store(unchanged, game, seat_id, None)
        elif game.ending or abandoned_at <= timezone.now():
            _store(unchanged, game, seat_id, _judge(loaded, row.seat))
        else:
            unchanged.update(due_at=abandoned_at)


def _judge(loaded: LoadedGame, seat: Seat) -> scale.Choices:
    own = loaded.steps().filter(seat=seat.index, mover__in=[Mover.PERSON, Mover.AUTO])
    numbers = set(own.values_list("number", flat=True))
    return computing.run(judging.judge, loaded.record(), numbers, scale.shipped().weights)


@transaction.atomic
def _store(row: QuerySet[Performance], game: Game, seat_id: int, choices: scale.Choices | None) -> None:
    """With no `choices`, the game does not count."""
    user = _locked_owner(seat_id)
    if choices is None or user is None:
        is_changed = row.delete()[0]
    else:
        is_changed = row.update(
            due_at=None,
            user=user if choices.choices else None,
            played_at=game.finished_at or game.waits_since,
            rules=eligibility.measured_rules(game),
            **choices._asdict(),
        )
    if is_changed and user:
        ratings.refresh(user)
        notices.announce(f"skill:{user.pk}")


def _locked_owner(seat_id: int) -> User | None:
    """A guest may be merged into an account while this waits for the guest's lock."""
    owner = Seat.objects.filter(id=seat_id).values_list("user", flat=True)
    while user_id := owner.first():
        for user in User.objects.lock(user_id):
            return user
    return None
