"""The one filter between a stored game and anyone who looks at it."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from accounts import avatars, screening
from accounts.models import User
from accounts.preferences import PreferencesForm
from games.colours import COLOURS, COMPUTER_NAMES
from games.engine.record import final_places
from games.engine.rules import Rules
from games.engine.state import State, from_text
from games.engine.turns import play
from games.models import Seat, Step
from games.presentation.cards import cards
from games.presentation.end_screen import EndScreen
from games.presentation.levels import ROBOT, face_of, name_of
from games.presentation.scene import Advice, Scene
from games.presentation.story import Story
from games.presentation.view import DiceView, GameView, SeatView
from games.services import queries, results
from games.services.loading import LoadedGame, Viewer
from games.typed_names import told_apart

# The steps that a game's page opens with.
LOG_LINES = 80


def view_of(loaded: LoadedGame, viewer: Viewer) -> GameView:
    """Templates and serializers get this, never a model. It holds no seed until that is revealed."""
    game = loaded.game
    you = tuple(loaded.seats_of(viewer))
    return GameView(
        id=game.id,
        origin=game.origin,
        level=loaded.level,
        version=game.version,
        state=loaded.state,
        rolled=loaded.rolled,
        start=loaded.start,
        rolls=game.rolls,
        die=game.die,
        seats=tuple(_seats(loaded, you)),
        you=you,
        winner=game.winner,
        ending=game.ending or None,
        take_back=game.take_back,
        can_undo=bool(you) and game.undo_to is not None,
        roll_ends_take_back=loaded.roll_ends_take_back,
        may_auto_roll=loaded.may_auto_roll and loaded.state.turn in you,
        assisted=game.assisted,
        on_one_device=game.on_one_device,
        is_online=loaded.is_online,
        can_be_dropped=loaded.can_be_dropped,
        goes_on_without_one=loaded.goes_on_without_one,
        only_computers_remain=not loaded.people_playing,
        has_clock=game.has_clock,
        turn_hours=game.turn_hours,
        acts_at=game.acts_at,
        may_cover_at=loaded.may_cover_at
        if loaded.state.turn not in you and any(loaded.seats[index].has_person for index in you)
        else None,
        created_at=game.created_at,
        dice=DiceView(game.dice.commitment, game.dice.revealed_seed) if game.dice else None,
    )


def board_of(
    loaded: LoadedGame, viewer: Viewer, steps: Iterable[Step], hint: Advice | None = None, notice: str = ""
) -> dict[str, Any]:
    """The values of `games/_table.html`."""
    view = view_of(loaded, viewer)
    end = EndScreen(view, story_of(view.id, view.version, view.state)) if view.ending else None
    return {"view": view, "scene": Scene(view, steps, hint, notice), "end": end}


def page_round(board: dict[str, Any], user: User | None) -> dict[str, Any]:
    """The values of `games/game.html`, given those of its board."""
    return board | {
        "cards": cards(board["scene"]),
        "avatars": avatars.Avatar.choices,
        "preferences": PreferencesForm(instance=user),
        "take_back_seconds": str(settings.LUDO_TAKE_BACK_SECONDS),
    }


# Each seat's end screen tells it, and so does a share.
@lru_cache(maxsize=4)
def story_of(game_id: str, version: int, last: State) -> Story:
    return story_in(last.rules, queries.steps_between(game_id, -1, version))


def story_in(rules: Rules, steps: Iterable[Step]) -> Story:
    return Story([play(from_text(rules, step.before), step.die, step.token) for step in steps])


def _seats(loaded: LoadedGame, you: tuple[int, ...]) -> Iterator[SeatView]:
    game, local = loaded.game, loaded.game.on_one_device
    places, ranks = final_places(loaded.state, game.winner), results.ranks(loaded)
    captured = results.have_captured(loaded)
    # Names are screened, except for the people whom their owners chose to play with.
    is_among_friends = bool(you) and not game.origin.with_strangers
    # Of two namesakes, a computer gets the number, or else a typed name.
    typed = [_shows_typed_name(seat, loaded, is_among_friends) for seat in loaded.seats]
    order = sorted(loaded.seats, key=lambda seat: (seat.computer, typed[seat.index]))
    names = told_apart(
        [seat.name if typed[seat.index] else _usual_name(seat, loaded, is_among_friends) for seat in order]
    )
    for index, called in sorted(zip((seat.index for seat in order), names, strict=True)):
        seat = loaded.seats[index]
        user = None if local else seat.user
        yield SeatView(
            index=index,
            colour=seat.colour,
            name=_("Computer") if seat.computer else called,
            called=called,
            avatar=_avatar(seat, local),
            typed_name=seat.name,
            place=places[index],
            rank=ranks[index],
            captured=captured[index],
            computer=seat.computer,
            level=seat.level if seat.computer else "",
            left=seat.left,
            covered=seat.covered,
            bot=user is not None and user.is_bot,
            guest=not local and typed[index],
            is_you=not local and index in you and not seat.left,
            has_profile=user is not None
            and not user.is_guest
            and (called == user.username or called == user.public_name),
            result=seat.result,
            missed_turns=game.missed_turns[index] or 0,
            tokens=loaded.state.tokens[index],
            home=loaded.state.tokens[index].count(loaded.state.board.home),
        )


def _shows_typed_name(seat: Seat, loaded: LoadedGame, is_among_friends: bool) -> bool:
    if not seat.name or loaded.game.on_one_device:
        return bool(seat.name)
    return bool(seat.user and seat.user.is_guest) and (is_among_friends or screening.passes(seat.name))


def _usual_name(seat: Seat, loaded: LoadedGame, is_among_friends: bool) -> str:
    if seat.computer:
        is_only_one = sum(each.computer for each in loaded.seats) == 1
        return (
            name_of(seat.level) if is_only_one and seat.level != ROBOT else str(COMPUTER_NAMES[seat.colour])
        )
    if loaded.game.on_one_device:
        return str(COLOURS[seat.colour])
    if seat.user is None:
        return _("Anonymous")
    return seat.user.username if is_among_friends else seat.user.public_name


def _avatar(seat: Seat, on_one_device: bool) -> str:
    if seat.computer:
        return face_of(seat.level, seat.colour)
    if seat.user is None:
        return avatars.NOBODY
    return seat.user.avatar_on_device(seat.index) if on_one_device else seat.user.shown_avatar
