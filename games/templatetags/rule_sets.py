"""What the setup screen and the rules page show of cards and options."""

import json
from datetime import date
from typing import Any

from django import template

from games.engine import house
from games.engine.board import BOARDS
from games.forms import CustomGameForm, RulesForm
from games.option_text import value_to_text
from games.presentation.lengths import minutes
from games.presentation.options import CARDS, OPTIONS
from games.presentation.rule_sets import RuleSet, options_of_card

register = template.Library()
register.simple_tag(lambda: OPTIONS, name="house_options")
register.simple_tag(lambda: date(2027, 1, 1), name="rules_changed")
register.simple_tag(minutes, name="typical_minutes")


@register.simple_tag
def seat_choices(form: RulesForm) -> list[dict[str, Any]]:
    return [
        {"seats": seats, "cards": " ".join(form.cards_for(seats)), "arms": BOARDS[seats].arms}
        for seats in form.seat_counts
    ]


@register.simple_tag
def cards(form: RulesForm) -> list[dict[str, Any]]:
    """Its minutes are None for a number of seats at which a card is turned off."""
    against_computers = isinstance(form, CustomGameForm)

    def length(key: str, seats: int) -> int | None:
        is_off = BOARDS[seats] != BOARDS[CARDS[key].seats or seats]
        return None if is_off else minutes(key, seats, against_computers)

    return [
        {
            "key": key,
            "card": CARDS[key],
            "tokens": house.usual_tokens(key),
            "options": json.dumps(
                {name: value_to_text(value) for name, value in options_of_card(key).items()}
            ),
            "minutes": [(seats, length(key, seats)) for seats in form.seat_counts],
        }
        for key in form.cards_for(form.size[0])
    ]


@register.simple_tag
def option_fields(form: RulesForm) -> list[dict[str, Any]]:
    return [
        {
            "name": name,
            "option": option,
            "is_switch": house.OPTIONS[name][1] is True,
            "chosen": value_to_text(form.options[name]),
            "values": [
                (value_to_text(value), option.values.get(value, value))
                for value in option.values or sorted(house.OPTIONS[name])
            ],
        }
        for name, option in OPTIONS.items()
        if name in form.offered_options
    ]


@register.simple_tag
def presets() -> list[dict[str, Any]]:
    return [
        {
            "key": key,
            "card": CARDS[key],
            "rule_set": RuleSet(house.house_rules(key, seats=4), 4, house.usual_tokens(key)),
        }
        for key in house.PRESETS
    ]
