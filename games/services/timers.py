"""What the server does by itself: computers' turns, the clock, expiry, and finding lost work."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.utils import timezone

from core import task_queue
from games.models import Ending, Game, Mover
from games.services import changes, commands, gate, uptime
from games.services.loading import BY_HAND, Automatic, LoadedGame, load_many
from games.terms import MISSED_TURNS_TO_FORFEIT

SWEEP_BATCH = 500
# How long after queueing a game the sweeper tries it again.
RETRY = timedelta(seconds=3)


def wake(game_id: str, version: int, automatic: Automatic = BY_HAND) -> None:
    """Do whatever is due in this game. With a stale version, or nothing due, do nothing."""
    for loaded in load_many([game_id]):
        loaded.automatic = automatic
        if loaded.game.version == version and _advance(loaded):
            with suppress(changes.Stale):
                gate.store(loaded)


def has_overdue() -> bool:
    return Game.objects.filter(due_at__lte=timezone.now()).exists()


def sweep() -> int:
    """Queue the games that are overdue, and say how many. Several sweepers at once do no harm."""
    now = timezone.now()
    overdue = Game.objects.filter(due_at__lte=now)
    versions = dict(overdue.order_by("due_at").values_list("id", "version")[:SWEEP_BATCH])
    if versions:
        overdue.filter(id__in=versions).update(due_at=now + RETRY)
    for game_id, version in versions.items():
        if not task_queue.send("games.tasks.wake", game_id, version, queue=task_queue.TURNS):
            break
    return len(versions)


def _advance(loaded: LoadedGame) -> bool:
    game = loaded.game
    if gate.has_expired(game):
        changes.end(loaded, Ending.EXPIRED)
    elif game.acts_at is None or timezone.now() < game.acts_at:
        return False
    elif not loaded.seat_in_turn.has_person:
        commands.play_computers(loaded)
    elif deadline := _later_deadline(game):
        game.acts_at = deadline
    else:
        _run_out_of_time(loaded)
    return True


def _later_deadline(game: Game) -> datetime | None:
    """For a clock that shows no time left: when it really runs out, if the site took some of its time."""
    start = game.played_at or game.created_at
    lost = uptime.time_lost(start, game.turn_time, game.id)
    deadline = start + game.turn_time + lost
    return deadline if lost and deadline > timezone.now() else None


def _run_out_of_time(loaded: LoadedGame) -> None:
    game, seat = loaded.game, loaded.state.turn
    missed = game.missed_turns
    # Where the others can play on, one person who never came does not spoil the game.
    if game.awaits_a_first_roll and not loaded.goes_on_without_one:
        changes.end(loaded, Ending.VOID)
        return
    missed[seat] = (missed[seat] or 0) + 1
    if missed[seat] < MISSED_TURNS_TO_FORFEIT:
        while not game.ending and loaded.state.turn == seat:
            changes.play_step(loaded, Mover.CLOCK, "easy")
    elif _everyone_has_gone(loaded):
        changes.end(loaded, Ending.VOID)
    else:
        changes.give_up(loaded, seat, Ending.FORFEIT)


def _everyone_has_gone(loaded: LoadedGame) -> bool:
    """Whether there are other people, all one turn from a forfeit too, and none has a place to keep."""
    people, missed = [seat for seat in loaded.seats if seat.has_person], loaded.game.missed_turns
    has_a_place = any(seat.index in loaded.state.finish_order for seat in people)
    all_late = all((missed[seat.index] or 0) >= MISSED_TURNS_TO_FORFEIT - 1 for seat in people)
    return len(people) > 1 and all_late and not has_a_place
