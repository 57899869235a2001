"""The one filter between a stored game and anyone who looks at it."""

from django.utils.translation import gettext as _

from accounts import avatars
from games.colours import COLOURS, COMPUTER_NAMES
from games.engine.record import final_places
from games.models import Seat
from games.presentation.view import DiceView, GameView, SeatView
from games.services import results
from games.services.loading import LoadedGame, Viewer
from games.typed_names import told_apart


def view_of(loaded: LoadedGame, viewer: Viewer) -> GameView:
    """Templates and serializers get this, never a model. It holds no seed until that is revealed."""
    game = loaded.game
    you = tuple(loaded.seats_of(viewer))
    places = zip(
        loaded.seats,
        _names(loaded),
        final_places(loaded.state, game.winner),
        results.ranks(loaded),
        strict=True,
    )
    return GameView(
        id=game.id,
        origin=game.origin,
        level=loaded.level,
        version=game.version,
        state=loaded.state,
        start=loaded.start,
        rolls=game.rolls,
        die=game.die,
        seats=tuple(_seat_view(loaded, you, *each) for each in places),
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
        acts_at=game.acts_at,
        may_cover_at=loaded.may_cover_at
        if loaded.state.turn not in you and any(loaded.seats[index].has_person for index in you)
        else None,
        created_at=game.created_at,
        dice=DiceView(game.dice.commitment, game.dice.revealed_seed) if game.dice else None,
    )


def _names(loaded: LoadedGame) -> list[str]:
    """What each seat is called. Of two namesakes, a computer gets the number, or else a typed name."""
    seats = sorted(loaded.seats, key=lambda seat: (seat.computer, _has_typed_name(loaded, seat)))
    names = told_apart([_own_name(loaded, seat) for seat in seats])
    return [name for _index, name in sorted(zip((seat.index for seat in seats), names, strict=True))]


def _has_typed_name(loaded: LoadedGame, seat: Seat) -> bool:
    return bool(seat.name and (loaded.game.on_one_device or (seat.user and seat.user.is_guest)))


def _own_name(loaded: LoadedGame, seat: Seat) -> str:
    if seat.computer:
        return str(COMPUTER_NAMES[seat.colour])
    if _has_typed_name(loaded, seat):
        return seat.name
    if loaded.game.on_one_device:
        return str(COLOURS[seat.colour])
    return seat.user.username if seat.user else str(_("Anonymous"))


def _seat_view(
    loaded: LoadedGame, you: tuple[int, ...], seat: Seat, called: str, place: int | None, rank: int | None
) -> SeatView:
    local = loaded.game.on_one_device
    return SeatView(
        index=seat.index,
        colour=seat.colour,
        name=str(_("Computer")) if seat.computer else called,
        called=called,
        avatar=_avatar(seat, local),
        typed_name=seat.name,
        place=place,
        rank=rank,
        computer=seat.computer,
        level=seat.level if seat.computer else "",
        left=seat.left,
        covered=seat.covered,
        bot=not local and seat.user is not None and seat.user.is_bot,
        guest=not local and _has_typed_name(loaded, seat),
        is_you=not local and seat.index in you and not seat.left,
        has_profile=not local
        and seat.user is not None
        and not seat.user.is_guest
        and called == seat.user.username,
        result=seat.result,
        missed_turns=(loaded.game.missed_turns[seat.index] or 0) if loaded.game.missed_turns else 0,
        tokens=loaded.state.tokens[seat.index],
    )


def _avatar(seat: Seat, on_one_device: bool) -> str:
    if seat.computer:
        return f"computer-{seat.colour}"
    if seat.user is None:
        return avatars.NOBODY
    return seat.user.avatar_on_device(seat.index) if on_one_device else seat.user.shown_avatar
