"""The one description of a game that has yet to start, and the games that anyone can start alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _

from accounts.models import User
from core.refusals import Malformed
from games import origins
from games.engine.rules import CLASSIC, DUEL, Rules
from games.models import DiceSequence, TakeBack


@dataclass(frozen=True, slots=True)
class Person:
    user: User
    # What the seat is called on one device, where one user holds several.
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
    take_back: TakeBack = TakeBack.NEVER
    rated: bool = False
    # The people share one browser, which rolls their dice.
    on_one_device: bool = False
    # Without these, the game gets dice of its own.
    shared_dice: DiceSequence | None = None
    # Until then the game is private. If it is still unfinished then, it expires.
    closes_at: datetime | None = None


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


def local(
    user: User, rules: Rules = DUEL, seats: int = 2, tokens: int = 4, names: Sequence[str] = ()
) -> Setup:
    """A game on one device, in which `user` holds every seat. Raises Malformed."""
    if seats not in rules.seat_counts or tokens not in rules.token_counts:
        raise Malformed(_("The duel rules are for two players with four tokens each."))
    if len(names) > seats:
        raise Malformed(_("There are more names than seats."))
    people = [Person(user, name) for name in [*names, *[""] * (seats - len(names))]]
    return Setup(origins.LOCAL, rules, people, tokens, take_back=TakeBack.UNTIL_NEXT_ROLL, on_one_device=True)
