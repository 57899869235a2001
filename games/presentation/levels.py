"""How pages name and draw each computer."""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise as Text

# This one has a face and a name for each colour.
ROBOT = "standard"


class Look(NamedTuple):
    name: "Text"
    habit: "Text"


LOOKS = {
    "hare": Look(
        pgettext_lazy("a computer’s name", "Hare"), _("Runs with one token, and forgets the others.")
    ),
    "butterfly": Look(
        pgettext_lazy("a computer’s name", "Butterfly"),
        _("Cannot sit still: it leaves a safe square whenever it can."),
    ),
    "easy": Look(
        pgettext_lazy("a computer’s name", "Duck"),
        _("A beginner. It loves a capture and a 6, and often forgets to look behind."),
    ),
    "turtle": Look(
        pgettext_lazy("a computer’s name", "Turtle"),
        _("Hates to leave a safe square. Out in the open, it does not see who is behind."),
    ),
    "shark": Look(
        pgettext_lazy("a computer’s name", "Shark"),
        _("Captures whenever it can, and sees danger only three squares away."),
    ),
    "standard": Look(
        pgettext_lazy("a computer’s name", "Robot"),
        _("Plays like a sensible person: it captures, runs from danger and uses safe squares."),
    ),
    "eagle": Look(
        pgettext_lazy("a computer’s name", "Eagle"),
        _("Has learned from the master, but does not look ahead, and is too fond of safe squares."),
    ),
    "master": Look(
        pgettext_lazy("a computer’s name", "Dragon"),
        _("The master. It weighs each move’s chance to win, and also gives the hints and the reviews."),
    ),
}


def name_of(level: str) -> str:
    """Blank for no level."""
    return str(LOOKS[level].name) if level else ""


def face_of(level: str, colour: str = "gold") -> str:
    """For templates/_avatar.html."""
    return f"computer-{colour if level == ROBOT else level}"
