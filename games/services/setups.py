"""The one description of a game that has yet to start, and the games that anyone can start alone."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import zip_longest

from django.utils.translation import gettext as _

from accounts.models import User
from core.refusals import Malformed
from games import origins
from games.engine.rules import CLASSIC, DUEL, Rules
from games.engine.state import State
from games.models import DiceSequence, TakeBack


@dataclass(frozen=True, slots=True)
class Person:
    user: User
    # What the seat is called on one device, or what a guest is called online.
    name: str = ""


@dataclass(frozen=True, slots=True)
class Computer:
    level: str = "standard"
    # None is the level's newest.
    version: int | None = None


@dataclass(frozen=True, slots=True)
class Setup:
    origin: origins.Origin
    rules: Rules
    # The first seat rolls first.
    seats: Sequence[Person | Computer]
    tokens: int = 4
    # None is no clock.
    turn_seconds: int | None = None
    # One of `TURN_HOURS` makes it a slow game, which has no clock and no take-backs.
    turn_hours: int | None = None
    take_back: TakeBack = TakeBack.NEVER
    rated: bool = False
    # Otherwise a game of two with a clock is void if someone leaves it before both have rolled.
    counts_at_once: bool = False
    # The people share one browser, which rolls their dice.
    on_one_device: bool = False
    # Without these, the game gets dice of its own.
    shared_dice: DiceSequence | None = None
    # Until then the game is private. If it is still unfinished then, it expires.
    closes_at: datetime | None = None
    # It expires after this many days with no play.
    idle_days: int | None = None
    # A checked position to begin from, in place of the opening. It may hold its first roll.
    start: State | None = None
    # The first roll, where that is one die.
    first_die: int | None = None

    @property
    def starts_between_dice(self) -> bool:
        """No seed or record can say that, so only a game on a device may."""
        return bool(self.start and 0 < len(self.start.dice_left) < self.rules.dice)


# By mode: the rules, the number of computers, the tokens a seat, and the take-backs.
COMPUTER_MODES = {
    "classic": (CLASSIC, 3, 4, TakeBack.UNDO),
    "one-opponent": (CLASSIC, 1, 4, TakeBack.UNDO),
    "quick": (CLASSIC, 3, 2, TakeBack.UNDO),
    "duel": (DUEL, 1, 4, TakeBack.NEVER),
}


def against_computers(user: User, mode: str, level: str = "standard") -> Setup:
    rules, computers, tokens, take_back = COMPUTER_MODES[mode]
    seats: list[Person | Computer] = [Person(user), *[Computer(level)] * computers]
    return Setup(origins.ORIGINS[mode], rules, seats, tokens, take_back=take_back)


def custom(user: User, rules: Rules, seats: int, tokens: int, level: str = "standard") -> Setup:
    """Any rules against computers. Raises Malformed."""
    players: list[Person | Computer] = [Person(user), *[Computer(level)] * (seats - 1)]
    return Setup(origins.CUSTOM, rules, players, tokens, take_back=TakeBack.UNDO)


def local(
    user: User,
    rules: Rules = DUEL,
    seats: int = 2,
    tokens: int = 4,
    names: Sequence[str] = (),
    computers: Collection[int] = (),
    level: str = "standard",
) -> Setup:
    """A game on one device, in which `user` holds every seat but those in `computers`. Raises Malformed."""
    if len(names) > seats:
        raise Malformed(_("There are more names than seats."))
    if not {*computers} < {*range(seats)}:
        raise Malformed(_("They must be seats of the game, and leave one for a person."), field="computers")
    players = [
        Computer(level) if seat in computers else Person(user, name)
        for seat, name in zip_longest(range(seats), names, fillvalue="")
    ]
    return Setup(
        origins.LOCAL, rules, players, tokens, take_back=TakeBack.UNTIL_NEXT_ROLL, on_one_device=True
    )
