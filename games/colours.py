from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.engine.board import BOARDS
from games.engine.rules import DUEL, Rules

# In the order of the corners.
COLOURS = {
    "blue": _("Blue"),
    "red": _("Red"),
    "gold": _("Gold"),
    "green": _("Green"),
    "violet": _("Violet"),
    "orange": _("Orange"),
}
# The computer that plays each colour. Each name recalls its colour, and has a face in static/avatars/.
COMPUTER_NAMES = {
    "blue": pgettext_lazy("the blue computer’s name", "Sky"),
    "red": pgettext_lazy("the red computer’s name", "Rusty"),
    "gold": pgettext_lazy("the gold computer’s name", "Goldie"),
    "green": pgettext_lazy("the green computer’s name", "Minty"),
    "violet": pgettext_lazy("the violet computer’s name", "Plum"),
    "orange": pgettext_lazy("the orange computer’s name", "Mango"),
}

_BY_SEATS = {
    seats: tuple(list(COLOURS)[corner] for corner in board.corners[seats]) for seats, board in BOARDS.items()
}


def colours_for(rules: Rules, seats: int) -> tuple[str, ...]:
    return ("red", "violet") if rules == DUEL else _BY_SEATS[seats]
