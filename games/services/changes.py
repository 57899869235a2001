"""The ways in which a loaded game changes, in memory. They write nothing, so they also run offline."""

import secrets
from collections.abc import Sequence
from dataclasses import replace

from django.utils import timezone
from django.utils.translation import gettext as _

from core.refusals import Conflict
from games.computers.levels import choose_move, current_version
from games.engine import dice
from games.engine.outcome import Outcome
from games.engine.plans import only_plan
from games.engine.rules import FACES
from games.engine.state import Dice, State, from_text, to_text
from games.engine.turns import next_steps, play, roll, with_die, without_die
from games.models import Ending, Mover, Result, Seat, Step, TakeBack
from games.services import results
from games.services.loading import LoadedGame

# The computer that plays on for someone who has left, or is away.
STAND_IN = "standard"


class Stale(Conflict):
    def __init__(self) -> None:
        super().__init__(_("The game had already moved on. This is how it stands."), "stale")


def roll_dice(loaded: LoadedGame, faces: Dice | None = None) -> None:
    """Make the next roll. On one device it is the caller's `faces`, or for a computer one drawn here."""
    game = loaded.game
    if game.dice:
        faces = seeded_roll(loaded)
    elif faces is None:
        faces = tuple(secrets.choice(FACES) for _die in range(loaded.state.rules.dice))
    set_position(loaded, roll(loaded.state, faces))
    if game.take_back != TakeBack.UNDO:
        game.undo_to = None


def seeded_roll(loaded: LoadedGame) -> Dice:
    """What the game's seed gives after the steps that stand."""
    game, state = loaded.game, loaded.state
    assert game.dice
    seed, own = bytes.fromhex(game.dice.seed), game.seat_rolls[state.turn] if game.seat_rolls else 0
    return dice.next_roll(state.rules, seed, state.turn, steps=game.rolls, seat_steps=own)


def set_position(loaded: LoadedGame, state: State) -> None:
    """The inverse of `loaded.rolled`."""
    loaded.state, loaded.game.die = without_die(state), next_steps(state)[0].die if state.roll else None


def roll_for_person(loaded: LoadedGame, auto_move: bool, faces: Dice | None = None) -> None:
    roll_dice(loaded, faces)
    settle_without_choice(loaded, auto_move)


def settle_without_choice(loaded: LoadedGame, auto_move: bool) -> None:
    """Pass the waiting dice if none can be played. With `auto_move`, play them if that is no real choice."""
    rolled = loaded.rolled
    if rolled.roll and (auto_move or next_steps(rolled)[0].token is None):
        for outcome in only_plan(rolled) or ():
            settle(loaded, outcome, Mover.AUTO)


def settle(loaded: LoadedGame, outcome: Outcome, mover: Mover) -> None:
    """Log this step, and go on from the position after it."""
    game = loaded.game
    loaded.new_steps.append(
        Step(
            game=game,
            number=game.rolls,
            seat=outcome.seat,
            die=outcome.die,
            token=outcome.token,
            mover=mover,
            before=to_text(outcome.before),
            version=game.version + 1,
        )
    )
    if game.first_captures:
        results.note_capture(game.first_captures, outcome, game.rolls)
    if mover == Mover.PERSON and game.take_back != TakeBack.NEVER:
        game.undo_to = game.rolls
    set_position(loaded, outcome.after)
    game.rolls += 1
    if game.seat_rolls:
        game.seat_rolls[outcome.seat] += 1
    if outcome.after.is_over:
        end(loaded, Ending.HOME)


def play_step(loaded: LoadedGame, mover: Mover, level: str, version: int | None = None) -> None:
    """Roll, unless dice are waiting, and settle one die as this computer would."""
    if loaded.game.die is None:
        roll_dice(loaded)
    rolled = loaded.rolled
    settle(loaded, play(rolled, *choose_move(level, rolled, version)), mover)


def rewind(loaded: LoadedGame, steps: Sequence[Step]) -> None:
    """Take back these last steps. The first one's choice comes back, with its dice showing."""
    game, step = loaded.game, steps[0]
    set_position(loaded, with_die(from_text(loaded.state.rules, step.before), step.die))
    game.rolls = step.number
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
    game.ending, game.finished_at, game.undo_to = ending, timezone.now(), None
    set_position(loaded, without_roll(loaded.state))
    loaded.changed_seats = loaded.seats
    for seat, rank in zip(loaded.seats, results.ranks(loaded), strict=True):
        if game.winner is not None:
            seat.result = Result.WON if rank == 1 else Result.LOST
        elif ending == Ending.VOID:
            seat.result = ""
        elif seat.index == loser:
            seat.result = Result.LOST


def without_roll(state: State) -> State:
    """The position with its dice given up. If one was played, 6s that could be taken back no longer count."""
    if state.roll and state.roll.moved:
        state = replace(state, sixes=0, turn_start=None, captured_before=frozenset())
    return state.with_roll(None)
