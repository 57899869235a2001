"""What a person's or a computer's turn does to a loaded game, in memory. A refusal changes nothing.

`actions` and `timers` load the game and store it. Offline, `offline.device` does.
"""

from collections.abc import Callable

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.models import Pause
from core.refusals import Conflict, Malformed
from games.computers.levels import NETWORK_LEVELS
from games.engine.plans import is_real_choice
from games.engine.state import Dice, State
from games.engine.turns import obstacles, play
from games.models import Ending, Mover, TakeBack
from games.services import auto_roll, changes
from games.services.loading import LoadedGame, Viewer

LONGEST_WALK_SECONDS = 3
# Six computers can need thousands of steps to finish a game, and a task has a time limit.
MOST_COMPUTERS_STEPS = 1000


def roll(
    loaded: LoadedGame, user: Viewer, version: int, auto_move: bool, faces: Dice | None, by_hand: bool
) -> None:
    """A roll that is not `by_hand` is Auto-roll's."""
    game = loaded.game
    if game.dice and faces is not None:
        raise Malformed(_("The server rolls the dice in this game."))
    if not game.dice and faces is None:
        raise Malformed(_("A game on one device needs the die that the browser rolled."))
    if faces is not None and len(faces) != (count := loaded.state.rules.dice):
        raise Malformed(_("The number of dice in a roll is %(count)d.") % {"count": count}, field="die")
    _check_turn(loaded, user, version)
    if game.die is not None:
        raise Conflict(_("You have already rolled. Choose a token."), "already_rolled")
    if not (by_hand or loaded.may_auto_roll):
        raise Conflict(_("Roll the die first."), "by_hand")
    seat = loaded.state.turn
    changes.roll_for_person(loaded, auto_move, faces)
    _note_presence(loaded, seat)
    auto_roll.roll_ahead(loaded)


def move(
    loaded: LoadedGame,
    user: Viewer,
    version: int,
    token: int | None,
    die: int | None,
    pause: str,
    lands_in: float,
) -> float | None:
    """Returns the seconds that a computer in turn now waits, or None if it waits until told.

    `pause` is how long it waits, where its roll would lock a real choice. The wait starts in `lands_in`
    seconds, when the token has landed on the player's board. With no `die`, the game's own is played.
    """
    rolled = waiting_roll(loaded, user, version)
    die = die or loaded.game.die
    assert die
    assert rolled.roll
    _check_move(rolled, die, token)
    can_be_locked = loaded.game.take_back == TakeBack.UNTIL_NEXT_ROLL
    may_wait = can_be_locked and (rolled.roll.moved or is_real_choice(rolled))
    seat = loaded.state.turn
    changes.settle(loaded, play(rolled, die, token), Mover.PERSON)
    changes.settle_without_choice(loaded, loaded.auto_move)
    _note_presence(loaded, seat)
    auto_roll.roll_ahead(loaded)
    return _seconds_to_wait(pause, lands_in) if may_wait else 0


def _check_move(rolled: State, die: int, token: int | None) -> None:
    if die not in rolled.dice_left:
        raise Malformed(_("No %(die)d is left to play.") % {"die": die}, "immovable", field="die")
    found = obstacles(rolled, die)
    if token is not None and 0 <= token < len(found):
        if found[token] is None:
            return
        if found[token] == "must_capture":
            raise Malformed(_("You can capture, so you must."), "immovable")
    raise Malformed(_("That token cannot move with this roll."), "immovable")


def go(loaded: LoadedGame, version: int) -> None:
    """Check that a computer is pausing. The next version ends its pause."""
    check_version(loaded, version)
    if loaded.seat_in_turn.has_person or loaded.is_online:
        raise Conflict(_("Nobody is waiting for you to say go."), "not_waiting")


def undo(loaded: LoadedGame, version: int) -> None:
    check_version(loaded, version)
    game = loaded.game
    if game.undo_to is None:
        reasons: dict[str, str] = {
            TakeBack.UNDO: _("There is no move of yours to take back."),
            TakeBack.UNTIL_NEXT_ROLL: _(
                "You can take back a move that you chose, until the next die is rolled."
            ),
            TakeBack.NEVER: _("There are no take-backs in this game."),
        }
        raise Conflict(reasons[game.take_back], "undo_locked")
    steps = loaded.steps_since(-1)
    *earlier, last = (step.number for step in steps if step.mover == Mover.PERSON)
    changes.rewind(loaded, [step for step in steps if step.number >= last])
    game.undo_to = None
    if game.take_back == TakeBack.UNDO:
        game.undo_to, game.assisted = earlier[-1] if earlier else None, True
    elif last - 1 in earlier and loaded.state.roll and loaded.state.roll.moved:
        # No die has been rolled since the first move of this roll either.
        game.undo_to = last - 1


def resign(loaded: LoadedGame, user: Viewer, counts: bool = True) -> None:
    """Unless it `counts`, an ending is void."""
    check_version(loaded, loaded.game.version)
    changes.give_up(loaded, _resigning_seat(loaded, user), Ending.RESIGNED if counts else Ending.VOID)


def play_computers(loaded: LoadedGame, is_shut: Callable[[State], bool] | None = None) -> None:
    """Until a person is in turn, or the change is full.

    In a position that `is_shut`, the stand-in moves in place of one that uses the master's network.
    """
    while not loaded.game.ending and not (seat := loaded.seat_in_turn).has_person:
        # Never between two dice: someone who came back then might be left with one that has no move.
        if len(loaded.new_steps) >= MOST_COMPUTERS_STEPS and loaded.game.die is None:
            return
        if is_shut and seat.level in NETWORK_LEVELS and is_shut(loaded.state):
            changes.play_step(loaded, Mover.COMPUTER, changes.STAND_IN)
        else:
            changes.play_step(loaded, Mover.COMPUTER, seat.level, seat.level_version)
        auto_roll.roll_ahead(loaded)


def _resigning_seat(loaded: LoadedGame, user: Viewer) -> int:
    mine = [seat.index for seat in loaded.people_playing if seat.user_id == user.pk]
    if not mine:
        raise Conflict(_("You have already taken a place."), "finished")
    if len(mine) > 1 and loaded.state.turn not in mine:
        raise Conflict(_("Wait for the turn of the player who wants to resign."), "not_your_turn")
    return loaded.state.turn if len(mine) > 1 else mine[0]


def seats_playing(loaded: LoadedGame, user: Viewer) -> list[int]:
    return [index for index in loaded.seats_of(user) if not loaded.seats[index].left]


def _seconds_to_wait(pause: str, lands_in: float) -> float | None:
    if pause == Pause.SHORT and settings.LUDO_TAKE_BACK_SECONDS:
        return min(lands_in, LONGEST_WALK_SECONDS) + settings.LUDO_TAKE_BACK_SECONDS
    return None if pause == Pause.UNTIL_GO else 0


def check_version(loaded: LoadedGame, version: int) -> None:
    if loaded.game.ending:
        raise Conflict(_("This game is over."), "game_over")
    if version != loaded.game.version:
        raise changes.Stale


def _check_turn(loaded: LoadedGame, user: Viewer, version: int) -> None:
    check_version(loaded, version)
    if loaded.state.turn not in seats_playing(loaded, user) or loaded.seat_in_turn.covered:
        raise Conflict(_("It is not your turn."), "not_your_turn")


def waiting_roll(loaded: LoadedGame, user: Viewer, version: int) -> State:
    _check_turn(loaded, user, version)
    if loaded.game.die is None:
        raise Conflict(_("Roll the die first."), "not_rolled")
    return loaded.rolled


def _note_presence(loaded: LoadedGame, seat: int) -> None:
    # Rolling alone does not clear missed turns, or someone could roll and walk away for ever.
    missed = loaded.game.missed_turns
    if loaded.new_steps or missed[seat] is None:
        missed[seat] = 0
