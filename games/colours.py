from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.engine.rules import DUEL, Rules

COLOURS = {"blue": _("Blue"), "red": _("Red"), "gold": _("Gold"), "green": _("Green"), "violet": _("Violet")}
# The computer that plays each colour. Each name recalls its colour, and has a face in static/avatars/.
COMPUTER_NAMES = {
    "blue": pgettext_lazy("the blue computer’s name", "Sky"),
    "red": pgettext_lazy("the red computer’s name", "Rusty"),
    "gold": pgettext_lazy("the gold computer’s name", "Goldie"),
    "green": pgettext_lazy("the green computer’s name", "Minty"),
    "violet": pgettext_lazy("the violet computer’s name", "Plum"),
}

_CLASSIC = {2: ("blue", "gold"), 3: ("blue", "red", "gold"), 4: ("blue", "red", "gold", "green")}


def colours_for(rules: Rules, seats: int) -> tuple[str, ...]:
    return ("red", "violet") if rules == DUEL else _CLASSIC[seats]
