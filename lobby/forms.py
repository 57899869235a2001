from django import forms
from django.utils.translation import gettext_lazy as _

from games.forms import RulesForm
from lobby.services import pairing
from lobby.services.tables import CLOCKS, Terms

NO_CLOCK = "none"


class TableForm(RulesForm):
    cards = [*RulesForm.cards, "duel"]

    clock = forms.ChoiceField(
        label=_("Seconds for each move"), choices=[(each or NO_CLOCK, "") for each in CLOCKS], required=False
    )
    # `nicknames.choose` checks it.
    name = forms.CharField(label=_("Your name"), required=False)

    @property
    def clock_shown(self) -> str:
        return self.cleaned_data.get("clock") or str(pairing.TURN_SECONDS)

    def terms(self) -> Terms:
        seconds = None if self.clock_shown == NO_CLOCK else int(self.clock_shown)
        return Terms(self.chosen.rules, *self.size, seconds, self.level_chosen)
