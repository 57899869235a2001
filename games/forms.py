from itertools import zip_longest
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from core.refusals import Malformed
from core.wording import listed
from games import origins
from games.colours import colours_for
from games.computers.levels import LEVELS
from games.engine.house import DEFAULT_TOKENS, OPTIONS, PRESETS, SEAT_COUNTS, usual_tokens
from games.engine.rules import CLASSIC, HOUSE, RULES
from games.models import Game
from games.option_text import options_from_text, value_from_text
from games.presentation.options import CARD_FOR_SIX_ARMS, CARDS
from games.presentation.options import OPTIONS as OPTION_TEXTS
from games.presentation.rule_sets import RuleSet, options_of_card
from games.services import choosing, history, setups
from games.services.setups import COMPUTER_MODES
from games.typed_names import NAME_LENGTH, plain_text


class NewGameForm(forms.Form):
    mode = forms.ChoiceField(choices=[(mode, mode) for mode in COMPUTER_MODES])
    level = forms.ChoiceField(choices=[(level, level) for level in LEVELS], required=False)


class RulesForm(forms.Form):
    """Seats and rules, from the setup screen or from a link. Once it is valid, `chosen` holds them."""

    # The first is for someone who has never chosen.
    cards = [card for card in CARDS if card != "duel"]
    seat_counts: tuple[int, ...] = SEAT_COUNTS
    usual_seats = 4
    # For a visitor who has not chosen before, and brings no link.
    first_choices: dict[str, str] = {}
    offered_options = list(OPTIONS)

    rules = forms.CharField(label=_("Rules"), required=False, max_length=40)
    # A link may name a preset as the API does.
    preset = forms.CharField(label=_("Rules"), required=False, max_length=40)
    seats = forms.IntegerField(label=_("Players"), required=False, min_value=2, max_value=max(SEAT_COUNTS))
    tokens = forms.IntegerField(label=_("Tokens each"), required=False, min_value=2, max_value=4)
    level = forms.ChoiceField(label=_("Level"), choices=[(level, level) for level in LEVELS], required=False)
    # A link gives its options in this one field. The screen has a field for each.
    house = forms.CharField(label=_("House rules"), required=False, max_length=400)
    # The card whose options the screen was showing. Without scripts, they do not follow a change of card.
    options_of = forms.CharField(required=False)

    @classmethod
    def remembered(cls, user: User) -> dict[str, str]:
        """The user's last choices, other than the rules."""
        return {"level": history.last_level(user) or ""}

    @classmethod
    def last_game(cls, user: User) -> Game | None:
        """The game whose rules are offered again."""
        return history.last_chosen_game(user)

    @classmethod
    def cards_for(cls, seats: int) -> list[str]:
        """The cards in the order shown. Most rules make a long game on six arms, so the short one leads."""
        leads = None if seats in CLASSIC.seat_counts else CARD_FOR_SIX_ARMS
        return sorted(cls.cards, key=lambda card: card != leads)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        named, preset_named = (data.get(name, "").lower() for name in ("rules", "preset"))
        seats = data.get("seats") or self.usual_seats
        first = self.cards_for(seats)[0]
        asked = preset_named or (CLASSIC.name if named == HOUSE else named) or first
        self.card = asked if asked in self.cards else first
        self.level_chosen = data.get("level") or "standard"
        tokens = data.get("tokens") or usual_tokens(self.card)
        options = options_from_text(data.get("house", ""))
        if data.get("options_of") in ("", self.card):
            options |= {name: value_from_text(self.data[name]) for name in OPTIONS if name in self.data}
        elif tokens == usual_tokens(data.get("options_of")):
            tokens = usual_tokens(self.card)
        if self.card == "duel":
            # The screen hides what the duel fixes.
            seats, tokens, options = 2, DEFAULT_TOKENS, {}
        usual = options_of_card(self.card, tokens)
        # What the screen shows, even if it cannot be played.
        self.size, self.options = (seats, tokens), usual | options
        if self.options["teams"] is True and not data.get("seats"):
            seats, self.size = 4, (4, tokens)
        self.is_changed, self.has_other_tokens = self.options != usual, tokens != usual_tokens(self.card)
        allowed = [card for card in self.cards if card in PRESETS or not preset_named]
        if asked not in allowed:
            raise self._about("rules", _("It must be one of: %(values)s.") % {"values": listed(allowed)})
        if preset_named and named not in ("", HOUSE, preset_named):
            raise self._about("rules", str(_("The link has both rules= and preset=. Keep one of them.")))
        is_plain = self.card in RULES and not self.is_changed and tokens in RULES[self.card].token_counts
        try:
            base, preset = (self.card, None) if self.card in RULES else ("classic", self.card)
            self.chosen = RuleSet(
                choosing.rules_for(base, seats, tokens, preset, None if is_plain else options), seats, tokens
            )
        except Malformed as refusal:
            raise self._about(refusal.field, refusal.detail) from None
        return data

    def _about(self, name: str, complaint: str) -> ValidationError:
        """Name a field or an option as the screen does. An unknown one keeps the name that a link gave it."""
        labels = {key: field.label for key, field in self.fields.items()}
        label = (labels | {key: option.label for key, option in OPTION_TEXTS.items()}).get(name, name)
        return ValidationError(f"{label}: {complaint}" if label else complaint)


class CustomGameForm(RulesForm):
    screen = "games/custom.html"
    cards = [*RulesForm.cards, "duel"]
    first_choices = {"rules": "classic", "seats": "2"}

    @classmethod
    def last_game(cls, user: User) -> Game | None:
        return history.last_against_computers(user) or super().last_game(user)

    def setup(self, user: User) -> setups.Setup:
        """A game that has a mode of its own counts with the others of that mode. Raises Malformed."""
        seats, tokens = self.size
        for mode, (*terms, _take_back) in COMPUTER_MODES.items():
            if terms == [self.chosen.rules, seats - 1, tokens]:
                return setups.against_computers(user, mode, self.level_chosen)
        return setups.custom(user, self.chosen.rules, *self.size, self.level_chosen)


class LocalGameForm(RulesForm):
    screen = "games/local.html"
    cards = [*RulesForm.cards, "duel"]
    usual_seats = 2

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for seat in range(max(SEAT_COUNTS)):
            label = _("Player %(number)d") % {"number": seat + 1}
            self.fields[f"name{seat}"] = forms.CharField(
                label=label,
                widget=forms.TextInput({"placeholder": _("Name")}),
                max_length=NAME_LENGTH,
                required=False,
                validators=[plain_text],
            )
            self.fields[f"computer{seat}"] = forms.BooleanField(required=False)

    @classmethod
    def remembered(cls, user: User) -> dict[str, str]:
        """Also who sat where in the last game on this device."""
        fields = super().remembered(user)
        if last := history.seats(user, game__origin_key=origins.LOCAL.key).first():
            for seat in last.game.seats.all():
                if seat.computer:
                    fields |= {f"computer{seat.index}": "on", "level": seat.level}
                else:
                    fields[f"name{seat.index}"] = seat.name
        return fields

    @property
    def has_computers(self) -> bool:
        return any(self.cleaned_data.get(f"computer{seat}") for seat in range(self.size[0]))

    def seat_fields(self) -> list[tuple[forms.BoundField, forms.BoundField, str]]:
        """Each seat's name, whether it is a computer, and its colour, which is blank for a seat too many."""
        colours = colours_for(RULES.get(self.card, CLASSIC), self.size[0])
        return [
            (self[f"name{seat}"], self[f"computer{seat}"], colour)
            for seat, colour in zip_longest(range(max(SEAT_COUNTS)), colours, fillvalue="")
        ]

    def setup(self, user: User) -> setups.Setup:
        """Raises Malformed."""
        data, seats = self.cleaned_data, range(self.size[0])
        names, computers = (
            [data[f"name{seat}"] for seat in seats],
            [seat for seat in seats if data[f"computer{seat}"]],
        )
        return setups.local(user, self.chosen.rules, *self.size, names, computers, self.level_chosen)
