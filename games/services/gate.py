"""The one gate that every change to a game passes, whether from a page, the API, a task or a timer.

`changes` works a change out on a `LoadedGame` in memory, and then `store` writes it. The write locks the
game's row only if its version is still the one that was read, so of two racing changes just one gets in, and
no lock is held while a computer thinks.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from core import notices, rows, task_queue
from games.engine.state import to_text
from games.models import DiceSequence, Game, Seat, Step
from games.services import in_play, ladder, slow_turns
from games.services.changes import Stale
from games.services.loading import LoadedGame

# How long a queued computer turn gets before the sweeper queues it again.
GRACE = timedelta(seconds=2)

# Sent with `loaded`, inside the transaction that ends a game, however it ends.
game_finished = Signal()


def has_expired(game: Game) -> bool:
    return not game.ending and game.expires_at is not None and game.expires_at <= timezone.now()


def schedule(loaded: LoadedGame, now: datetime, pause: float | None = 0, keeps_clock: bool = False) -> None:
    """Set when the server next acts. A computer in turn waits `pause` seconds, or with None until told."""
    game = loaded.game
    running = game.acts_at if keeps_clock else None
    game.acts_at = game.due_at = None
    if game.ending:
        return
    if loaded.seat_in_turn.has_person:
        game.acts_at = (running or now + game.turn_time) if game.turn_time else None
        game.due_at = game.reminds_at or game.acts_at
    elif pause is not None:
        game.acts_at = now + timedelta(seconds=pause)
        game.due_at = game.acts_at + GRACE
        # A task that the sweeper queues again lacks these, and the page then asks for the roll itself.
        automatic = loaded.automatic if loaded.automatic.roll else ()
        task_queue.after_commit(
            "games.tasks.wake", game.id, game.version, *automatic, queue=task_queue.TURNS, countdown=pause
        )
    if game.idle_days:
        game.expires_at = now + timedelta(days=game.idle_days)
    if game.expires_at:
        game.due_at = min(game.due_at or game.expires_at, game.expires_at)


def store(loaded: LoadedGame, pause: float | None = 0, rolled_by_hand: bool = False) -> None:
    """Write the change as the next version. Raises Stale if another change got there first.

    The clock starts again only if a die was settled, taken back or `rolled_by_hand`, or the seat in turn has
    changed hands. Nothing else gives that seat a new thing to do.
    """
    game = loaded.game
    takes_back = game.rolls < loaded.columns_read["rolls"]
    moves_on = bool(loaded.new_steps) or takes_back or rolled_by_hand or loaded.turn_changed_hands
    with transaction.atomic():
        # After any wait for SQLite's write lock, so that the next clock does not count that wait.
        game.version, now = game.version + 1, timezone.now()
        if moves_on:
            game.played_at = now
        game.position = to_text(loaded.state)
        schedule(loaded, now, pause, keeps_clock=not moves_on)
        if not rows.update(Game, loaded.changed_columns, id=game.id, version=game.version - 1):
            raise Stale
        if takes_back:
            Step.objects.filter(game=game, taken_back_in=None, number__gte=game.rolls).update(
                taken_back_in=game.version, taken_back_at=now
            )
        rows.insert(loaded.new_steps)
        if loaded.changed_seats:
            Seat.objects.bulk_update(
                loaded.changed_seats, ["result", "left", "covered", "level", "level_version"]
            )
        if game.ending:
            _close(loaded, now)
        # A seat changes as its person is deleted too, and boards must then be drawn without their name.
        changed = None if loaded.changed_seats else loaded
        notices.announce(f"game:{game.id}", stamp=str(game.version), changed=changed)
        in_play.announce(loaded, loaded.waited_for - loaded.waits_for)
        slow_turns.announce(loaded)


def _close(loaded: LoadedGame, now: datetime) -> None:
    sequence = loaded.game.dice
    if sequence and sequence.reveal_at is None:
        sequence.reveal_at = now
        DiceSequence.objects.filter(id=sequence.id).update(reveal_at=now)
    ladder.count_win(loaded)
    game_finished.send(Game, loaded=loaded)
