"""A game as one viewer may see it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from django.utils.translation import gettext_lazy as _

from games.engine.state import Dice, State
from games.engine.turns import Move, movable, moves
from games.origins import Origin
from games.presentation.levels import name_of
from games.presentation.rule_sets import RuleSet
from games.terms import Result, TakeBack


@dataclass(frozen=True, slots=True)
class SeatView:
    index: int
    colour: str
    name: str
    # What pages call this seat. A computer has a name of its own here, and is "Computer" in `name`.
    called: str
    # Its face, for templates/_avatar.html.
    avatar: str
    # What was typed for it, on one device.
    typed_name: str
    computer: bool
    # Blank unless the seat is a computer's.
    level: str
    left: bool
    covered: bool
    bot: bool
    # Whether the name is one that a guest typed, and so belongs to no account.
    guest: bool
    # Whether sentences say "you". On a shared device they never do.
    is_you: bool
    has_profile: bool
    result: str
    # On the board, and in the results, where a seat that left has none.
    place: int | None
    rank: int | None
    # Whether it has captured.
    captured: bool
    # The turns in a row that the clock has played.
    missed_turns: int
    tokens: tuple[int, ...]
    # How many of them are home.
    home: int

    @property
    def has_person(self) -> bool:
        return not (self.computer or self.left or self.covered)

    @property
    def label(self) -> str:
        return str(_("bot") if self.bot else _("guest") if self.guest else "")


@dataclass(frozen=True, slots=True)
class DiceView:
    commitment: str
    seed: str | None


class StepView(Protocol):
    """All that is read of a step. `before` is the position, as text."""

    number: int
    version: int
    seat: int
    die: int
    token: int | None
    mover: str
    before: str


@dataclass(frozen=True, slots=True)
class GameView:
    id: str
    origin: Origin
    level: str
    version: int
    # The position as it is stored, and with its waiting roll. They differ only while a single die waits.
    state: State
    rolled: State
    # Set in a game that began from a position.
    start: State | None
    # The number of steps.
    rolls: int
    # The first of the dice left that has a move.
    die: int | None
    seats: tuple[SeatView, ...]
    you: tuple[int, ...]
    winner: int | None
    ending: str | None
    take_back: str
    can_undo: bool
    roll_ends_take_back: bool
    may_auto_roll: bool
    assisted: bool
    on_one_device: bool
    is_online: bool
    can_be_dropped: bool
    goes_on_without_one: bool
    # Whether every person has left or taken a place.
    only_computers_remain: bool
    has_clock: bool
    # Set in a slow game.
    turn_hours: int | None
    acts_at: datetime | None
    # From when this viewer may let a computer play for the person in turn.
    may_cover_at: datetime | None
    created_at: datetime
    dice: DiceView | None

    @property
    def rules(self) -> str:
        return self.state.rules.kind

    @property
    def names(self) -> list[str]:
        """What sentences call each seat."""
        return [seat.called for seat in self.seats]

    @property
    def other_people(self) -> list[str]:
        return [seat.called for seat in self.seats if not (seat.computer or seat.index in self.you)]

    @property
    def mode(self) -> str:
        return self.origin.mode

    @property
    def mode_name(self) -> str:
        origin = self.origin
        names_rules = origin.rules_are_chosen and (self.rule_set.is_house or not origin.name)
        return " · ".join(filter(None, [str(origin.name), self.rule_set.name if names_rules else ""]))

    @property
    def rule_set(self) -> RuleSet:
        return RuleSet.of(self.state, self.origin.sets_places)

    @property
    def level_name(self) -> str:
        return name_of(self.level)

    @property
    def beat_chosen_computer(self) -> bool:
        return self.origin.level_is_chosen and any(self.seats[seat].result == Result.WON for seat in self.you)

    @property
    def status(self) -> str:
        return "finished" if self.ending else "playing"

    @property
    def turn(self) -> int | None:
        return None if self.ending else self.state.turn

    @property
    def moving(self) -> int | None:
        return None if self.ending else self.state.moving

    @property
    def deadline(self) -> datetime | None:
        """When time runs out for the person in turn."""
        is_timed = self.has_clock or self.turn_hours
        return self.acts_at if is_timed and self.seats[self.state.turn].has_person else None

    @property
    def winning_seat(self) -> SeatView | None:
        """The winner, unless its person had left, and that gave the win to a seat that stayed."""
        if self.winner is None:
            return None
        first = self.seats[self.winner]
        return next((seat for seat in (first, *self.seats) if seat.result == Result.WON), first)

    @property
    def is_covered(self) -> bool:
        return any(self.seats[index].covered for index in self.you)

    @property
    def is_playing(self) -> bool:
        """Whether the viewer has a seat that has neither left nor taken a place."""
        return any(not self.seats[index].left and index not in self.state.finish_order for index in self.you)

    @property
    def movable(self) -> tuple[int, ...]:
        return movable(self.rolled, self.die) if self.die else ()

    @property
    def moves(self) -> tuple[Move, ...]:
        return moves(self.rolled)

    @property
    def faces(self) -> Dice:
        """The whole of the waiting roll."""
        return self.rolled.roll.dice if self.rolled.roll else ()

    @property
    def dice_left(self) -> Dice:
        return self.rolled.dice_left

    @property
    def home(self) -> int:
        """The progress of a token that is home."""
        return self.state.board.home

    @property
    def your_turn(self) -> bool:
        return self.turn in self.you and self.seats[self.state.turn].has_person

    @property
    def is_your_slow_turn(self) -> bool:
        return self.your_turn and self.turn_hours is not None

    @property
    def is_paused(self) -> bool:
        """Whether a computer is waiting, so that the viewer's last move can still be taken back."""
        return self.offers_pause and not self.seats[self.state.turn].has_person and self.can_undo

    @property
    def offers_pause(self) -> bool:
        return self.take_back == TakeBack.UNTIL_NEXT_ROLL and not all(seat.has_person for seat in self.seats)

    @property
    def may_go_on_offline(self) -> bool:
        """Whether the viewer plays computers alone, with no clock, in a game that they set up themselves."""
        is_own = self.origin.level_is_chosen or self.on_one_device
        is_alone = sum(not seat.computer for seat in self.seats) == 1
        return is_own and is_alone and self.is_playing and not (self.has_clock or self.ending)

    @property
    def offers_hints(self) -> bool:
        return self.take_back == TakeBack.UNDO
