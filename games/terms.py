"""The words in which a game is stored and shown. They need no database, so presentation can use them."""

from enum import StrEnum
from typing import TYPE_CHECKING, Any

from django.utils.functional import classproperty
from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise as Text

MISSED_TURNS_TO_FORFEIT = 3
# What a slow game can give for each turn.
TURN_HOURS = (24, 72)


class _Term(StrEnum):
    """Like Django's TextChoices, which cannot be imported without its database layer."""

    @property
    def label(self) -> "Text":
        return self.name.replace("_", " ").title()

    @classproperty
    def choices(cls: Any) -> list[tuple[str, "Text"]]:
        return [(term.value, term.label) for term in cls]


class TakeBack(_Term):
    UNDO = "undo"
    UNTIL_NEXT_ROLL = "until_next_roll"
    NEVER = "never"


class Ending(_Term):
    HOME = "home"
    RESIGNED = "resigned"
    FORFEIT = "forfeit"
    VOID = "void"
    EXPIRED = "expired"


class Result(_Term):
    WON = "won"
    LOST = "lost"

    @property
    def label(self) -> "Text":
        return _("Won") if self is Result.WON else _("Lost")


class Mover(_Term):
    """Who settled a step. AUTO is a person's roll that was passed or that Auto-move played."""

    PERSON = "person"
    AUTO = "auto"
    COMPUTER = "computer"
    CLOCK = "clock"
