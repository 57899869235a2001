"""The ways in which a loaded game changes, in memory. They write nothing, so they also run offline."""

import secrets
from collections.abc import Sequence

from django.utils import timezone
from django.utils.translation import gettext as _

from core.refusals import Conflict
from games.computers.levels import choose, current_version
from games.engine import dice
from games.engine.rules import FACES
from games.engine.state import from_text, to_text
from games.engine.turns import choices, play
from games.models import Ending, Mover, Result, Seat, Step, TakeBack
from games.services import results
from games.services.loading import LoadedGame

# The computer that plays on for someone who has left, or is away.
STAND_IN = "standard"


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


def play_step(loaded: LoadedGame, mover: Mover, level: str, version: int | None = None) -> None:
    """Roll, unless a die is waiting, and move as this computer would."""
    die = loaded.game.die or roll_die(loaded)
    settle(loaded, choose(level, loaded.state, die, version), mover)


def rewind(loaded: LoadedGame, steps: Sequence[Step]) -> None:
    """Take back these last steps. The first one's choice comes back, with its die showing."""
    game, step = loaded.game, steps[0]
    loaded.state, game.rolls, game.die = from_text(loaded.state.rules, step.before), step.number, step.die
    if game.first_captures:
        results.forget_captures(game.first_captures, step.number)
    if game.seat_rolls:
        for each in steps:
            game.seat_rolls[each.seat] -= 1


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
