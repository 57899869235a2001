"""What a person can do in a game. Each action returns the changed game, or raises a Refusal."""

from contextlib import suppress

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Pause
from core.refusals import Conflict, Forbidden
from games.computers import hints
from games.engine.state import Dice
from games.models import Ending, TakeBack
from games.services import changes, commands, fair_play, gate
from games.services.loading import BY_HAND, Automatic, LoadedGame, Viewer, load


def roll(
    game_id: str,
    user: Viewer,
    version: int,
    auto_move: bool = False,
    die: int | Dice | None = None,
    automatic: Automatic = BY_HAND,
    by_hand: bool = True,
) -> LoadedGame:
    """`die` is what a device rolled. `automatic` is for the rolls after this one.

    A roll that is not `by_hand` is Auto-roll's. It shows nobody to be there, so it adds no time to choose.
    """
    loaded = _seated(game_id, user, automatic)
    commands.roll(loaded, user, version, auto_move, (die,) if isinstance(die, int) else die, by_hand)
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
    die: int | None = None,
) -> LoadedGame:
    loaded = _seated(game_id, user, automatic)
    gate.store(loaded, commands.move(loaded, user, version, token, die, pause, lands_in))
    return loaded


def go(game_id: str, user: Viewer, version: int, automatic: Automatic = BY_HAND) -> LoadedGame:
    """Tell a computer that is pausing to roll now."""
    loaded = _seated(game_id, user, automatic)
    commands.go(loaded, version)
    gate.store(loaded)
    return loaded


def undo(game_id: str, user: Viewer, version: int) -> LoadedGame:
    loaded = _seated(game_id, user)
    commands.undo(loaded, version)
    gate.store(loaded)
    return loaded


def hint(game_id: str, user: Viewer, version: int) -> tuple[LoadedGame, hints.Hint]:
    """How the master would play the waiting dice. Like Undo, it marks the game as assisted."""
    loaded = _seated(game_id, user)
    if loaded.game.take_back != TakeBack.UNDO:
        raise Conflict(_("There are no hints in this kind of game."), "no_hints")
    fair_play.check_hint(user, loaded)
    found = hints.hint(commands.waiting_roll(loaded, user, version))
    loaded.game.assisted = True
    gate.store(loaded)
    return loaded, found


def resign(game_id: str, user: Viewer, counts: bool = True) -> LoadedGame:
    """It takes no version, so it holds whatever happened meanwhile. Unless it `counts`, an ending is void."""
    while True:
        loaded = _seated(game_id, user)
        commands.resign(loaded, user, counts)
        with suppress(changes.Stale):
            gate.store(loaded)
            return loaded


def cover(game_id: str, user: Viewer, version: int) -> LoadedGame:
    """Let a computer play for the person whom the game has long been waiting for."""
    loaded = _seated(game_id, user)
    commands.check_version(loaded, version)
    if loaded.game.is_slow:
        raise Conflict(
            _("In a slow game, a computer plays for someone only when their time ends."), "too_soon"
        )
    due, seat = loaded.may_cover_at, loaded.seat_in_turn
    is_there = any(loaded.seats[index].has_person for index in loaded.seats_of(user))
    if due is None or timezone.now() < due or seat.user_id == user.pk or not is_there:
        raise Conflict(
            _("With no clock, a computer can play for someone after two minutes of waiting."), "too_soon"
        )
    seat.covered = True
    changes.hand_to_computer(loaded, seat)
    gate.store(loaded)
    return loaded


def come_back(game_id: str, user: Viewer) -> LoadedGame:
    """Take one's seat back from the computer that covers it. Like resigning, it takes no version."""
    while True:
        loaded = _seated(game_id, user)
        commands.check_version(loaded, loaded.game.version)
        loaded.changed_seats = [seat for seat in loaded.seats if seat.covered and seat.user_id == user.pk]
        for seat in loaded.changed_seats:
            seat.covered = False
        with suppress(changes.Stale):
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
        changes.end(loaded, Ending.VOID)
        with suppress(changes.Stale):
            gate.store(loaded)


def _seated(game_id: str, user: Viewer, automatic: Automatic = BY_HAND) -> LoadedGame:
    loaded = load(game_id)
    loaded.automatic = automatic
    if not commands.seats_playing(loaded, user):
        raise Forbidden(_("You are watching this game, not playing in it."), "not_your_seat")
    if gate.has_expired(loaded.game):
        changes.end(loaded, Ending.EXPIRED)
        gate.store(loaded)
    return loaded
