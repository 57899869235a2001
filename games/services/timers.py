"""What the server does by itself: computers' turns, the clock, expiry, and finding lost work."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db.models import F
from django.utils import timezone

from core import task_queue
from games.models import Ending, Game, Mover
from games.services import auto_roll, changes, commands, cooldowns, fair_play, gate, slow_turns, uptime
from games.services.loading import BY_HAND, Automatic, LoadedGame, load_many
from games.terms import MISSED_TURNS_TO_FORFEIT

SWEEP_BATCH = 500
# After a long stop many slow games are due at once, and computers' turns must not queue behind them all.
SLOW_BATCH = 25
# How long after queueing a game the sweeper tries it again.
RETRY = timedelta(seconds=3)


def wake(game_id: str, version: int, automatic: Automatic = BY_HAND) -> None:
    """Do whatever is due in this game. With a stale version, or nothing due, do nothing."""
    for loaded in load_many([game_id]):
        loaded.automatic = automatic
        if loaded.game.version != version:
            return
        if _is_slow_with_time_left(loaded):
            slow_turns.remind(loaded)
        elif _advance(loaded):
            with suppress(changes.Stale):
                gate.store(loaded)
                if loaded.abandoned_by is not None:
                    cooldowns.count(game_id, loaded.abandoned_by)


def has_overdue() -> bool:
    # The order makes PostgreSQL use the index, even when old statistics say that many games are due.
    return bool(Game.objects.filter(due_at__lte=timezone.now()).order_by("due_at").values_list("due_at")[:1])


def sweep() -> int:
    """Queue the games that are overdue, and say how many. Several sweepers at once do no harm."""
    now = timezone.now()
    overdue = Game.objects.filter(due_at__lte=now)
    slow_last = overdue.order_by(F("turn_hours").asc(nulls_first=True), "due_at")
    found = list(slow_last.values_list("id", "version", "turn_hours")[:SWEEP_BATCH])
    most = sum(hours is None for _id, _version, hours in found) + SLOW_BATCH
    versions = {game_id: version for game_id, version, _hours in found[:most]}
    if versions:
        overdue.filter(id__in=versions).update(due_at=now + RETRY)
    for game_id, version in versions.items():
        if not task_queue.send("games.tasks.wake", game_id, version, queue=task_queue.TURNS):
            break
    return len(versions)


def _is_slow_with_time_left(loaded: LoadedGame) -> bool:
    game = loaded.game
    has_time_left = game.acts_at is not None and timezone.now() < game.acts_at
    return game.is_slow and loaded.seat_in_turn.has_person and has_time_left


def _advance(loaded: LoadedGame) -> bool:
    game = loaded.game
    if gate.has_expired(game):
        changes.end(loaded, Ending.EXPIRED)
    elif game.acts_at is None or timezone.now() < game.acts_at:
        return False
    elif not loaded.seat_in_turn.has_person:
        commands.play_computers(loaded, fair_play.shut_to_the_master(loaded))
    elif deadline := _later_deadline(game):
        game.acts_at = deadline
    else:
        _run_out_of_time(loaded)
    return True


def _later_deadline(game: Game) -> datetime | None:
    """For a clock that shows no time left: when it really runs out, if the site took some of its time."""
    start = game.waits_since
    lost = uptime.time_lost(start, game.turn_time, game.id)
    deadline = start + game.turn_time + lost
    return deadline if lost and deadline > timezone.now() else None


def _run_out_of_time(loaded: LoadedGame) -> None:
    game, seat = loaded.game, loaded.state.turn
    missed = game.missed_turns
    # Where the others can play on, one person who never came does not spoil the game.
    if game.awaits_a_first_roll and not loaded.goes_on_without_one:
        _note_if_abandoned(loaded, is_out=True)
        changes.end(loaded, Ending.VOID)
        return
    missed[seat] = (missed[seat] or 0) + 1
    if missed[seat] < MISSED_TURNS_TO_FORFEIT:
        _note_if_abandoned(loaded, is_out=False)
        while not game.ending and loaded.state.turn == seat:
            changes.play_step(loaded, Mover.CLOCK, "easy")
        if game.is_slow:
            auto_roll.roll_ahead(loaded)
    elif _everyone_has_gone(loaded):
        changes.end(loaded, Ending.VOID)
    else:
        _note_if_abandoned(loaded, is_out=True)
        changes.give_up(loaded, seat, Ending.FORFEIT)


def _note_if_abandoned(loaded: LoadedGame, is_out: bool) -> None:
    if cooldowns.is_abandoned(loaded, is_out):
        loaded.abandoned_by = loaded.state.turn


def _everyone_has_gone(loaded: LoadedGame) -> bool:
    """Whether there are other people, all one turn from a forfeit too, and none has a place to keep.

    A slow game's choices do not come to each in turn, so there it is enough to have missed one's latest.
    """
    least = 1 if loaded.game.is_slow else MISSED_TURNS_TO_FORFEIT - 1
    people, missed = [seat for seat in loaded.seats if seat.has_person], loaded.game.missed_turns
    has_a_place = any(seat.index in loaded.state.finish_order for seat in people)
    all_late = all((missed[seat.index] or 0) >= least for seat in people)
    return len(people) > 1 and all_late and not has_a_place
