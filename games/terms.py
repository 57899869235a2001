"""The words in which a game is stored and shown. They need no database, so presentation can use them."""

from enum import StrEnum

from django.utils.functional import classproperty
from django.utils.translation import gettext_lazy as _

MISSED_TURNS_TO_FORFEIT = 3


class _Term(StrEnum):
    @property
    def label(self) -> str:
        return self.name.replace("_", " ").title()

    @classproperty
    def choices(cls) -> list[tuple[str, str]]:
        return [(term.value, term.label) for term in cls]  # type: ignore[attr-defined]

    @classproperty
    def values(cls) -> list[str]:
        return [value for value, _label in cls.choices]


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
    def label(self) -> str:
        return _("Won") if self is Result.WON else _("Lost")  # type: ignore[return-value]


class Mover(_Term):
    """Who settled a step. AUTO is a person's roll that was passed or that Auto-move played."""

    PERSON = "person"
    AUTO = "auto"
    COMPUTER = "computer"
    CLOCK = "clock"
