"""The one gate that every change to a game passes, whether from a page, the API, a task or a timer.

A change is worked out on a `LoadedGame` in memory, and then `store` writes it. The write locks the game's
row only if its version is still the one that was read, so of two racing changes just one gets in, and
no lock is held while a computer thinks.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from core import task_queue
from core.refusals import Conflict
from games.engine import dice
from games.engine.state import to_text
from games.engine.turns import play
from games.models import DiceSequence, Ending, Game, Mover, Result, Seat, Step, TakeBack
from games.services import notices
from games.services.loading import LoadedGame

CLOCK = timedelta(seconds=30)
# How long a queued computer turn gets before the sweeper takes it for lost.
GRACE = timedelta(seconds=2)

# Sent with `table`, inside the transaction that ends a game, however it ends.
game_finished = Signal()

_CHANGING = (
    "version",
    "position",
    "rolls",
    "die",
    "undo_to",
    "assisted",
    "missed_turns",
    "acts_at",
    "due_at",
)
_ENDING = ("ending", "winner", "finished_at")


class Stale(Conflict):
    def __init__(self) -> None:
        super().__init__(_("The game had already moved on. This is how it stands."), "stale")


def roll_die(loaded: LoadedGame, die: int | None = None) -> int:
    """Roll the next die. Only a game without server dice takes one from the caller."""
    game = loaded.game
    if game.dice:
        die = dice.roll(bytes.fromhex(game.dice.seed), game.rolls)
    assert die is not None
    game.die = die
    if game.take_back != TakeBack.UNDO:
        game.undo_to = None
    return die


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
    if mover == Mover.PERSON and game.take_back != TakeBack.NEVER:
        game.undo_to = game.rolls
    loaded.state, game.rolls, game.die = outcome.after, game.rolls + 1, None
    if outcome.after.winner is not None:
        end(loaded, Ending.HOME)


def end(loaded: LoadedGame, ending: Ending, loser: int | None = None) -> None:
    """End the game. `loser` is the seat that resigned or forfeited."""
    game = loaded.game
    game.winner = 1 - loser if loser is not None and len(loaded.seats) == 2 else loaded.state.winner
    game.ending, game.finished_at, game.die, game.undo_to = ending, timezone.now(), None, None
    for seat in loaded.seats:
        if seat.index == game.winner:
            seat.result = Result.WON
        elif seat.index == loser or game.winner is not None:
            seat.result = Result.LOST


def has_expired(game: Game) -> bool:
    return not game.ending and game.expires_at is not None and game.expires_at <= timezone.now()


def schedule(loaded: LoadedGame, now: datetime, pause: float | None = 0) -> None:
    """Set when the server next acts. A computer in turn waits `pause` seconds, or with None until told."""
    game = loaded.game
    game.acts_at = game.due_at = None
    if game.ending:
        return
    if not loaded.seat_in_turn.computer:
        game.acts_at = game.due_at = now + CLOCK if game.has_clock else None
    elif pause is not None:
        game.acts_at = now + timedelta(seconds=pause)
        game.due_at = game.acts_at + GRACE
        task_queue.after_commit(
            "games.tasks.wake", game.id, game.version, queue=task_queue.TURNS, countdown=pause
        )
    if game.expires_at:
        game.due_at = min(game.due_at or game.expires_at, game.expires_at)


def store(loaded: LoadedGame, pause: float | None = 0) -> None:
    """Write the change as the next version. Raises Stale if another change got there first."""
    game, now = loaded.game, timezone.now()
    takes_back = game.rolls < loaded.rolls_read
    with transaction.atomic():
        game.version += 1
        game.position = to_text(loaded.state)
        schedule(loaded, now, pause)
        fields = {name: getattr(game, name) for name in (_CHANGING + _ENDING if game.ending else _CHANGING)}
        if not Game.objects.filter(id=game.id, version=game.version - 1).update(**fields):
            raise Stale
        if takes_back:
            Step.objects.filter(game=game, taken_back_in=None, number__gte=game.rolls).update(
                taken_back_in=game.version, taken_back_at=now
            )
        Step.objects.bulk_create(loaded.new_steps)
        if game.ending:
            _close(loaded, now)
        notices.announce(game.id, game.version)


def _close(loaded: LoadedGame, now: datetime) -> None:
    Seat.objects.bulk_update(loaded.seats, ["result"])
    sequence = loaded.game.dice
    if sequence and sequence.reveal_at is None:
        sequence.reveal_at = now
        DiceSequence.objects.filter(id=sequence.id).update(reveal_at=now)
    game_finished.send(Game, loaded=loaded)
