"""A game's rules as players meet them: a name, a list of what is in force, and a link."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from django.utils.translation import gettext as _

from games.engine import house
from games.engine.rules import CLASSIC, HOUSE, Rules
from games.engine.state import State
from games.option_text import options_to_text
from games.presentation.options import CARDS, OPTIONS


def options_of_card(card: str, tokens: int | None = None) -> dict[str, Any]:
    """All the options. Those of `duel` are classic's, since no option can be laid over it."""
    return house.to_options(
        house.house_rules(card if card in house.PRESETS else None, seats=4, tokens=tokens)
    )


@dataclass(frozen=True, slots=True)
class RuleSet:
    rules: Rules
    seats: int
    tokens: int
    # Whether the site decides that the game is for places, so that this does not change the rules' name.
    sets_places: bool = False

    @classmethod
    def of(cls, state: State, sets_places: bool = False) -> "RuleSet":
        return cls(state.rules, len(state.tokens), len(state.tokens[0]), sets_places)

    @property
    def is_house(self) -> bool:
        return self.rules.kind == HOUSE

    @property
    def options(self) -> dict[str, Any] | None:
        return house.to_options(self.rules, self.tokens) if self.is_house else None

    @property
    def name(self) -> str:
        if self.sets_places and self.options:
            plain = ["classic"] if self.tokens in CLASSIC.token_counts else []
            for card in [*plain, *house.PRESETS]:
                if options_of_card(card, self.tokens) | {"places": True} == self.options:
                    return str(CARDS[card].name)
        card, changes = _nearest_card(self)
        is_classic_on_six_arms = self.seats not in CLASSIC.seat_counts and self.tokens in CLASSIC.token_counts
        if changes or (self.is_house and card == "classic" and not is_classic_on_six_arms):
            return _("House rules")
        return str(CARDS[card].name)

    @property
    def summary(self) -> str:
        """A card's own line while that is true, and otherwise the rules in force."""
        card, changes = _nearest_card(self)
        if changes or self.tokens != house.usual_tokens(card):
            return self.in_one_line or str(CARDS["classic"].summary)
        return str(CARDS[card].summary)

    @property
    def in_one_line(self) -> str:
        return " · ".join(heading for heading, _meaning in self.in_force())

    @property
    def fields(self) -> dict[str, str]:
        """What a link or a form says to get these rules."""
        card, changes = _nearest_card(self)
        fields = {
            "rules": card,
            "house": options_to_text(changes),
            "seats": str(self.seats),
            "tokens": str(self.tokens),
        }
        return {name: value for name, value in fields.items() if value}

    @property
    def query(self) -> str:
        return urlencode(self.fields, safe=":,")

    def in_force(self) -> list[tuple[str, str]]:
        """A heading and its meaning for each thing that is not as in classic Ludo."""
        chosen, classic = house.to_options(self.rules, self.tokens), options_of_card("classic", self.tokens)
        if not self.rules.plays_for_places(self.seats):
            chosen["places"] = False
        lines = [] if self.tokens == house.DEFAULT_TOKENS else [(f"{_('Tokens each')}: {self.tokens}", "")]
        for name, option in OPTIONS.items():
            if (value := chosen[name]) != classic[name]:
                heading = (
                    option.label if value is True else f"{option.label}: {option.values.get(value, value)}"
                )
                lines.append((str(heading), "" if option.values else str(option.meaning)))
        return lines


@lru_cache(maxsize=256)
def _nearest_card(rule_set: RuleSet) -> tuple[str, dict[str, Any]]:
    """The card that differs least from these rules, and the options to lay over it."""
    if (options := rule_set.options) is None:
        return rule_set.rules.kind, {}

    def changes(card: str) -> dict[str, Any]:
        usual = options_of_card(card, rule_set.tokens)
        return {name: value for name, value in options.items() if value != usual[name]}

    card = min(["classic", *house.PRESETS], key=lambda card: len(changes(card)))
    return card, changes(card)
