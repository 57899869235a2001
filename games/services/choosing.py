"""From a player's choice of rules to the engine's."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from core.refusals import Malformed
from core.wording import listed
from games.engine import house as houses
from games.engine.rules import CLASSIC, DUEL, Rules
from games.option_text import value_to_text


def rules_for(
    base: str, seats: int, tokens: int, preset: str | None = None, house: Mapping[str, Any] | None = None
) -> Rules:
    """`base` is `classic` or `duel`. A preset, options or over four seats make it a house game.

    Raises Malformed.
    """
    if preset is None and house is None and (base == DUEL.name or seats in CLASSIC.seat_counts):
        rules = DUEL if base == DUEL.name else CLASSIC
        if rules is DUEL and (seats, tokens) != (2, 4):
            raise Malformed(_("The duel rules are for two players with four tokens each."))
        if tokens not in rules.token_counts:
            raise Malformed(_("The classic rules are for two or four tokens each."), field="tokens")
        return rules
    if base == DUEL.name:
        raise Malformed(_("The duel rules take no preset and no options."), field="rules")
    try:
        return houses.house_rules(preset, house, seats=seats, tokens=tokens)
    except houses.BadOption as error:
        raise Malformed(_complaint(error, tokens), field=error.option) from None


def _complaint(error: houses.BadOption, tokens: int) -> str:
    if error.reason == "unknown_option":
        return _("There is no such option.")
    if error.reason == "above_tokens":
        return _("It cannot be above the number of tokens, %(tokens)d.") % {"tokens": tokens}
    if error.reason == "needs_four_seats":
        return _("Teams need four seats.")
    sizes = {"preset": houses.PRESETS, "seats": houses.SEAT_COUNTS, "tokens": houses.TOKEN_COUNTS}
    if allowed := (houses.OPTIONS | sizes).get(error.option):
        return _("It must be one of: %(values)s.") % {"values": listed(map(value_to_text, allowed))}
    return _("It must be an object of options.")
