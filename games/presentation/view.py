"""The one filter between a stored game and anyone who looks at it."""

from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext_lazy as _

from games.colours import COLOURS
from games.engine.state import State
from games.engine.turns import movable
from games.models import Seat, TakeBack
from games.origins import Origin
from games.services.loading import LoadedGame, Viewer

LEVEL_NAMES = {"easy": _("Easy"), "standard": _("Standard"), "master": _("Master")}


@dataclass(frozen=True, slots=True)
class SeatView:
    index: int
    colour: str
    name: str
    # What a sentence calls this seat: a computer goes by its colour.
    called: str
    computer: bool
    # Blank unless the seat is a computer's.
    level: str
    left: bool
    # Whether sentences say "you". On a shared device they never do.
    is_you: bool
    has_profile: bool
    result: str
    # The turns in a row that the clock has played.
    missed_turns: int
    tokens: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class DiceView:
    commitment: str
    seed: str | None


@dataclass(frozen=True, slots=True)
class GameView:
    id: str
    origin: Origin
    level: str
    version: int
    state: State
    rolls: int
    die: int | None
    seats: tuple[SeatView, ...]
    you: tuple[int, ...]
    winner: int | None
    ending: str | None
    take_back: str
    can_undo: bool
    assisted: bool
    on_one_device: bool
    is_online: bool
    can_be_dropped: bool
    has_clock: bool
    acts_at: datetime | None
    created_at: datetime
    dice: DiceView | None

    @property
    def rules(self) -> str:
        return self.state.rules.kind

    @property
    def mode(self) -> str:
        return self.origin.mode

    @property
    def mode_name(self) -> str:
        return str(self.origin.name)

    @property
    def level_name(self) -> str:
        return str(LEVEL_NAMES.get(self.level, ""))

    @property
    def status(self) -> str:
        return "finished" if self.ending else "playing"

    @property
    def turn(self) -> int | None:
        return None if self.ending else self.state.turn

    @property
    def movable(self) -> tuple[int, ...]:
        return movable(self.state, self.die) if self.die else ()

    @property
    def your_turn(self) -> bool:
        return self.turn in self.you and not self.seats[self.state.turn].left

    @property
    def is_paused(self) -> bool:
        """Whether a computer is waiting, so that the viewer's last move can still be taken back."""
        return self.offers_pause and self.seats[self.state.turn].computer and self.can_undo

    @property
    def offers_pause(self) -> bool:
        return self.take_back == TakeBack.UNTIL_NEXT_ROLL and bool(self.level)

    @property
    def offers_hints(self) -> bool:
        return self.take_back == TakeBack.UNDO

    @property
    def offers_undo(self) -> bool:
        return self.take_back != TakeBack.NEVER


def view_of(loaded: LoadedGame, viewer: Viewer) -> GameView:
    """Templates and serializers get this, never a model. It holds no seed until that is revealed."""
    game = loaded.game
    you = tuple(loaded.seats_of(viewer))
    return GameView(
        id=game.id,
        origin=game.origin,
        level=game.level,
        version=game.version,
        state=loaded.state,
        rolls=game.rolls,
        die=game.die,
        seats=tuple(_seat_view(loaded, seat, you) for seat in loaded.seats),
        you=you,
        winner=game.winner,
        ending=game.ending or None,
        take_back=game.take_back,
        can_undo=bool(you) and game.undo_to is not None,
        assisted=game.assisted,
        on_one_device=game.on_one_device,
        is_online=loaded.is_online,
        can_be_dropped=loaded.can_be_dropped,
        has_clock=game.has_clock,
        acts_at=game.acts_at,
        created_at=game.created_at,
        dice=DiceView(game.dice.commitment, game.dice.revealed_seed) if game.dice else None,
    )


def _seat_view(loaded: LoadedGame, seat: Seat, you: tuple[int, ...]) -> SeatView:
    local = loaded.game.on_one_device
    if seat.computer:
        name, called = str(_("Computer")), str(COLOURS[seat.colour])
    elif local:
        name = called = seat.name or str(COLOURS[seat.colour])
    else:
        name = called = seat.user.username if seat.user else str(_("Anonymous"))
    return SeatView(
        index=seat.index,
        colour=seat.colour,
        name=name,
        called=called,
        computer=seat.computer,
        level=(seat.level or loaded.game.level) if seat.computer else "",
        left=seat.left,
        is_you=not local and seat.index in you,
        has_profile=not local and seat.user is not None and not seat.user.is_guest,
        result=seat.result,
        missed_turns=(loaded.game.missed_turns[seat.index] or 0) if loaded.game.missed_turns else 0,
        tokens=loaded.state.tokens[seat.index],
    )
