"""The one gate that every change to a game passes, whether from a page, the API, a task or a timer.

A change is worked out on a `LoadedGame` in memory, and then `store` writes it. The write locks the game's
row only if its version is still the one that was read, so of two racing changes just one gets in, and
no lock is held while a computer thinks.
"""

import secrets
from datetime import datetime, timedelta

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from core import notices, rows, task_queue
from core.refusals import Conflict
from games.computers.levels import current_version
from games.engine import dice
from games.engine.rules import FACES
from games.engine.state import from_text, to_text
from games.engine.turns import choices, play
from games.models import DiceSequence, Ending, Game, Mover, Result, Seat, Step, TakeBack
from games.services import in_play, results
from games.services.loading import LoadedGame

# How long a queued computer turn gets before the sweeper queues it again.
GRACE = timedelta(seconds=2)
# The computer that plays on for someone who has left, or is away.
STAND_IN = "standard"

# Sent with `loaded`, inside the transaction that ends a game, however it ends.
game_finished = Signal()


class Stale(Conflict):
    def __init__(self) -> None:
        super().__init__(_("The game had already moved on. This is how it stands."), "stale")


def roll_die(loaded: LoadedGame, die: int | None = None) -> int:
    """Roll the next die. On one device it is the caller's `die`, or for a computer one drawn here."""
    game, seat = loaded.game, loaded.state.turn
    if game.dice:
        seed, own = bytes.fromhex(game.dice.seed), game.seat_rolls[seat] if game.seat_rolls else 0
        die = dice.next_die(loaded.state.rules, seed, seat, rolls=game.rolls, seat_rolls=own)
    elif die is None:
        die = secrets.choice(FACES)
    game.die = die
    if game.take_back != TakeBack.UNDO:
        game.undo_to = None
    return die


def roll_for_person(loaded: LoadedGame, auto_move: bool, die: int | None = None) -> None:
    """Roll, and settle the die if it leaves no move, or with `auto_move` just one."""
    options = choices(loaded.state, roll_die(loaded, die))
    if not options or (auto_move and len(options) == 1):
        settle(loaded, options[0] if options else None, Mover.AUTO)


def settle(loaded: LoadedGame, token: int | None, mover: Mover) -> None:
    """Play or pass the waiting die, and log the step. Raises IllegalMove."""
    game = loaded.game
    assert game.die is not None
    outcome = play(loaded.state, game.die, token)
    loaded.new_steps.append(
        Step(
            game=game,
            number=game.rolls,
            seat=outcome.seat,
            die=game.die,
            token=token,
            mover=mover,
            before=to_text(loaded.state),
            version=game.version + 1,
        )
    )
    if game.first_captures:
        results.note_capture(game.first_captures, outcome, game.rolls)
    if mover == Mover.PERSON and game.take_back != TakeBack.NEVER:
        game.undo_to = game.rolls
    loaded.state, game.rolls, game.die = outcome.after, game.rolls + 1, None
    if game.seat_rolls:
        game.seat_rolls[outcome.seat] += 1
    if outcome.after.is_over:
        end(loaded, Ending.HOME)


def rewind(loaded: LoadedGame, step: Step) -> None:
    """Go back to the choice that this step settled, with its die showing."""
    game = loaded.game
    loaded.state, game.rolls, game.die = from_text(loaded.state.rules, step.before), step.number, step.die
    if game.first_captures:
        results.forget_captures(game.first_captures, step.number)
    if game.seat_rolls:
        for seat in loaded.steps().filter(number__gte=step.number).values_list("seat", flat=True):
            game.seat_rolls[seat] -= 1


def give_up(loaded: LoadedGame, index: int, ending: Ending) -> None:
    """This seat's person resigns or forfeits. That ends the game, unless a computer takes the seat over."""
    game, seat = loaded.game, loaded.seats[index]
    if loaded.goes_on_without_one:
        seat.left, seat.covered, seat.result, game.undo_to = True, False, Result.LOST, None
        hand_to_computer(loaded, seat)
        game.missed_turns[index] = 0
    elif ending == Ending.VOID or (game.awaits_a_first_roll and loaded.is_online):
        end(loaded, Ending.VOID)
    else:
        end(loaded, ending, index)


def hand_to_computer(loaded: LoadedGame, seat: Seat) -> None:
    """For a seat that has just been marked `left` or `covered`."""
    seat.level, seat.level_version = STAND_IN, current_version(STAND_IN)
    loaded.changed_seats.append(seat)


def end(loaded: LoadedGame, ending: Ending, loser: int | None = None) -> None:
    """End the game. `loser` is the seat that resigned or forfeited."""
    game = loaded.game
    others = [seat.index for seat in loaded.seats if seat.index != loser]
    game.winner = others[0] if len(others) == 1 else loaded.state.winner
    game.ending, game.finished_at, game.die, game.undo_to = ending, timezone.now(), None, None
    loaded.changed_seats = loaded.seats
    for seat, rank in zip(loaded.seats, results.ranks(loaded), strict=True):
        if game.winner is not None:
            seat.result = Result.WON if rank == 1 else Result.LOST
        elif ending == Ending.VOID:
            seat.result = ""
        elif seat.index == loser:
            seat.result = Result.LOST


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
        game.acts_at = game.due_at = (running or now + game.turn_time) if game.has_clock else None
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


def _close(loaded: LoadedGame, now: datetime) -> None:
    sequence = loaded.game.dice
    if sequence and sequence.reveal_at is None:
        sequence.reveal_at = now
        DiceSequence.objects.filter(id=sequence.id).update(reveal_at=now)
    game_finished.send(Game, loaded=loaded)
