from django.utils.translation import gettext_lazy as _

from games.engine.rules import DUEL, Rules

COLOURS = {"blue": _("Blue"), "red": _("Red"), "gold": _("Gold"), "green": _("Green"), "violet": _("Violet")}

_CLASSIC = {2: ("blue", "gold"), 3: ("blue", "red", "gold"), 4: ("blue", "red", "gold", "green")}


def colours_for(rules: Rules, seats: int) -> tuple[str, ...]:
    return ("red", "violet") if rules == DUEL else _CLASSIC[seats]
