from django import forms
from django.utils.translation import gettext_lazy as _

from games.forms import RulesForm
from games.terms import TURN_HOURS
from lobby.services import pairing
from lobby.services.terms import CLOCKS, Terms

NO_CLOCK = "none"


class TableForm(RulesForm):
    cards = [*RulesForm.cards, "duel"]

    # The screen sends a clock even while it is hidden, so these hours take its place.
    turn_hours = forms.TypedChoiceField(
        label=_("Time for a turn"),
        choices=[(each, "") for each in TURN_HOURS],
        coerce=int,
        empty_value=None,
        required=False,
    )
    clock = forms.ChoiceField(
        label=_("Seconds for each move"), choices=[(each or NO_CLOCK, "") for each in CLOCKS], required=False
    )
    # `people.choose_name` checks it.
    name = forms.CharField(label=_("Your name"), required=False)
    public = forms.BooleanField(required=False)

    @staticmethod
    def fields_for(terms: Terms) -> dict[str, str]:
        """What the form says to get these terms."""
        clock = "" if terms.turn_hours else str(terms.turn_seconds or NO_CLOCK)
        pace = {"clock": clock, "turn_hours": str(terms.turn_hours or "")}
        return terms.rule_set.fields | pace | {"level": terms.level}

    @property
    def clock_shown(self) -> str:
        return self.cleaned_data.get("clock") or str(pairing.TURN_SECONDS)

    @property
    def hours_shown(self) -> int | None:
        return self.cleaned_data.get("turn_hours")

    def terms(self) -> Terms:
        seconds = None if self.hours_shown or self.clock_shown == NO_CLOCK else int(self.clock_shown)
        return Terms(self.chosen.rules, *self.size, seconds, self.level_chosen, self.hours_shown)
