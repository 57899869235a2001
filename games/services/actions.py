"""What a person can do in a game. Each action returns the changed game, or raises a Refusal."""

from contextlib import suppress

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Pause
from core.refusals import Conflict, Forbidden, Malformed
from games.computers.levels import choose
from games.engine.turns import choices, movable
from games.models import Ending, Mover, TakeBack
from games.services import auto_roll, fair_play, gate
from games.services.loading import BY_HAND, Automatic, LoadedGame, Viewer, load

LONGEST_WALK_SECONDS = 3


def roll(
    game_id: str,
    user: Viewer,
    version: int,
    auto_move: bool = False,
    die: int | None = None,
    automatic: Automatic = BY_HAND,
    by_hand: bool = True,
) -> LoadedGame:
    """`automatic` is for the rolls after this one.

    A roll that is not `by_hand` is Auto-roll's. It shows nobody to be there, so it adds no time to choose.
    """
    loaded = _seated(game_id, user, automatic)
    game = loaded.game
    if game.dice and die is not None:
        raise Malformed(_("The server rolls the dice in this game."))
    if not game.dice and die is None:
        raise Malformed(_("A game on one device needs the die that the browser rolled."))
    _check_turn(loaded, user, version)
    if game.die is not None:
        raise Conflict(_("You have already rolled. Choose a token."), "already_rolled")
    if not (by_hand or loaded.may_auto_roll):
        raise Conflict(_("Roll the die first."), "by_hand")
    seat = loaded.state.turn
    gate.roll_for_person(loaded, auto_move, die)
    _note_presence(loaded, seat)
    auto_roll.roll_ahead(loaded)
    gate.store(loaded, rolled_by_hand=by_hand)
    return loaded


def move(
    game_id: str,
    user: Viewer,
    version: int,
    token: int | None,
    pause: str = Pause.SHORT,
    lands_in: float = 0,
    automatic: Automatic = BY_HAND,
) -> LoadedGame:
    """`pause` is how long a computer then waits, where its roll would lock a real choice.

    The wait starts in `lands_in` seconds, when the token has landed on the player's board.
    """
    loaded = _seated(game_id, user, automatic)
    die = _waiting_die(loaded, user, version)
    if token not in movable(loaded.state, die):
        raise Malformed(_("That token cannot move with this roll."), "immovable")
    may_wait = loaded.game.take_back == TakeBack.UNTIL_NEXT_ROLL and len(choices(loaded.state, die)) > 1
    seat = loaded.state.turn
    gate.settle(loaded, token, Mover.PERSON)
    _note_presence(loaded, seat)
    auto_roll.roll_ahead(loaded)
    gate.store(loaded, _seconds_to_wait(pause, lands_in) if may_wait else 0)
    return loaded


def go(game_id: str, user: Viewer, version: int, automatic: Automatic = BY_HAND) -> LoadedGame:
    """Tell a computer that is pausing to roll now."""
    loaded = _seated(game_id, user, automatic)
    _check_version(loaded, version)
    if loaded.seat_in_turn.has_person or loaded.is_online:
        raise Conflict(_("Nobody is waiting for you to say go."), "not_waiting")
    gate.store(loaded)
    return loaded


def undo(game_id: str, user: Viewer, version: int) -> LoadedGame:
    loaded = _seated(game_id, user)
    _check_version(loaded, version)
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
    step, *earlier = loaded.steps().filter(mover=Mover.PERSON).reverse()[:2]
    gate.rewind(loaded, step)
    game.undo_to = None
    if game.take_back == TakeBack.UNDO:
        game.undo_to, game.assisted = earlier[0].number if earlier else None, True
    gate.store(loaded)
    return loaded


def hint(game_id: str, user: Viewer, version: int) -> tuple[LoadedGame, int | None]:
    """The master's token for the waiting die. Like Undo, it marks the game as assisted."""
    loaded = _seated(game_id, user)
    if loaded.game.take_back != TakeBack.UNDO:
        raise Conflict(_("There are no hints in this kind of game."), "no_hints")
    fair_play.check_game(user, loaded)
    token = choose("master", loaded.state, _waiting_die(loaded, user, version))
    loaded.game.assisted = True
    gate.store(loaded)
    return loaded, token


def resign(game_id: str, user: Viewer, counts: bool = True) -> LoadedGame:
    """It takes no version, so it holds whatever happened meanwhile. Unless it `counts`, an ending is void."""
    while True:
        loaded = _seated(game_id, user)
        _check_version(loaded, loaded.game.version)
        seat = _resigning_seat(loaded, user)
        gate.give_up(loaded, seat, Ending.RESIGNED if counts else Ending.VOID)
        with suppress(gate.Stale):
            gate.store(loaded)
            return loaded


def cover(game_id: str, user: Viewer, version: int) -> LoadedGame:
    """Let a computer play for the person whom the game has long been waiting for."""
    loaded = _seated(game_id, user)
    _check_version(loaded, version)
    due, seat = loaded.may_cover_at, loaded.seat_in_turn
    is_there = any(loaded.seats[index].has_person for index in loaded.seats_of(user))
    if due is None or timezone.now() < due or seat.user_id == user.pk or not is_there:
        raise Conflict(
            _("With no clock, a computer can play for someone after two minutes of waiting."), "too_soon"
        )
    seat.covered = True
    gate.hand_to_computer(loaded, seat)
    gate.store(loaded)
    return loaded


def come_back(game_id: str, user: Viewer) -> LoadedGame:
    """Take one's seat back from the computer that covers it. Like resigning, it takes no version."""
    while True:
        loaded = _seated(game_id, user)
        _check_version(loaded, loaded.game.version)
        loaded.changed_seats = [seat for seat in loaded.seats if seat.covered and seat.user_id == user.pk]
        for seat in loaded.changed_seats:
            seat.covered = False
        with suppress(gate.Stale):
            if loaded.changed_seats:
                gate.store(loaded)
            return loaded


def drop(game_id: str, user: Viewer) -> None:
    """End an unwanted game with no result, which is what walking away from it gives too."""
    if not _seated(game_id, user).can_be_dropped:
        raise Conflict(_("This game counts, so it cannot be dropped. You can resign it."), "counts")
    make_void(game_id)


def make_void(game_id: str) -> None:
    """End a game with no result, unless it is over."""
    while not (loaded := load(game_id)).game.ending:
        gate.end(loaded, Ending.VOID)
        with suppress(gate.Stale):
            gate.store(loaded)


def _resigning_seat(loaded: LoadedGame, user: Viewer) -> int:
    mine = [seat.index for seat in loaded.people_playing if seat.user_id == user.pk]
    if not mine:
        raise Conflict(_("You have already taken a place."), "finished")
    if len(mine) > 1 and loaded.state.turn not in mine:
        raise Conflict(_("Wait for the turn of the player who wants to resign."), "not_your_turn")
    return loaded.state.turn if len(mine) > 1 else mine[0]


def _playing(loaded: LoadedGame, user: Viewer) -> list[int]:
    return [index for index in loaded.seats_of(user) if not loaded.seats[index].left]


def _seconds_to_wait(pause: str, lands_in: float) -> float | None:
    if pause == Pause.SHORT and settings.LUDO_TAKE_BACK_SECONDS:
        return min(lands_in, LONGEST_WALK_SECONDS) + settings.LUDO_TAKE_BACK_SECONDS
    return None if pause == Pause.UNTIL_GO else 0


def _seated(game_id: str, user: Viewer, automatic: Automatic = BY_HAND) -> LoadedGame:
    loaded = load(game_id)
    loaded.automatic = automatic
    if not _playing(loaded, user):
        raise Forbidden(_("You are watching this game, not playing in it."), "not_your_seat")
    if gate.has_expired(loaded.game):
        gate.end(loaded, Ending.EXPIRED)
        gate.store(loaded)
    return loaded


def _check_version(loaded: LoadedGame, version: int) -> None:
    if loaded.game.ending:
        raise Conflict(_("This game is over."), "game_over")
    if version != loaded.game.version:
        raise gate.Stale


def _check_turn(loaded: LoadedGame, user: Viewer, version: int) -> None:
    _check_version(loaded, version)
    if loaded.state.turn not in _playing(loaded, user) or loaded.seat_in_turn.covered:
        raise Conflict(_("It is not your turn."), "not_your_turn")


def _waiting_die(loaded: LoadedGame, user: Viewer, version: int) -> int:
    _check_turn(loaded, user, version)
    if loaded.game.die is None:
        raise Conflict(_("Roll the die first."), "not_rolled")
    return loaded.game.die


def _note_presence(loaded: LoadedGame, seat: int) -> None:
    # Rolling alone does not clear missed turns, or someone could roll and walk away for ever.
    missed = loaded.game.missed_turns
    if loaded.new_steps or missed[seat] is None:
        missed[seat] = 0
