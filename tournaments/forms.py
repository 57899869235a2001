from datetime import MAXYEAR, UTC, datetime, timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.forms import RulesForm
from lobby.services import pairing
from tournaments.models import Format
from tournaments.services.hosting import CLOCKS, MOST_ROUNDS, TABLE_SIZES, USUAL_ROUNDS, Plan

MINUTES_A_DAY = 24 * 60


class StartForm(forms.Form):
    starts_at = forms.DateTimeField(label=_("Start time"), required=False)
    # How far the browser's zone is behind UTC at that time, in minutes. Without scripts, the time is UTC.
    behind = forms.IntegerField(
        label=_("Start time"), required=False, min_value=-MINUTES_A_DAY, max_value=MINUTES_A_DAY
    )

    def start_time(self) -> datetime | None:
        typed = self.cleaned_data["starts_at"]
        if typed is None or not 1 < typed.year < MAXYEAR:
            # The first and last years have no room for a zone, and are refused anyway.
            return typed
        return typed.astimezone(UTC) + timedelta(minutes=self.cleaned_data["behind"] or 0)


class TournamentForm(RulesForm, StartForm):
    cards = [*(card for card in RulesForm.cards if card != "teams"), "duel"]
    seat_counts = TABLE_SIZES
    usual_seats = 2
    # Tables of four always play for places.
    offered_options = [name for name in RulesForm.offered_options if name not in ("teams", "places")]

    # `Plan` checks it.
    title = forms.CharField(label=_("The tournament’s name"), required=False)
    format = forms.ChoiceField(label=_("Format"), choices=Format.choices, required=False)
    rounds = forms.IntegerField(
        label=_("Number of rounds"), required=False, min_value=1, max_value=MOST_ROUNDS
    )
    clock = forms.ChoiceField(
        label=_("Seconds for each move"), choices=[(each, each) for each in CLOCKS], required=False
    )

    public = forms.BooleanField(required=False)

    def clean_seats(self) -> int | None:
        """A link to rules, or someone's last game, may be for three, five or six."""
        seats = self.cleaned_data["seats"]
        return max(TABLE_SIZES) if seats and seats not in TABLE_SIZES else seats

    @property
    def shown(self) -> dict[str, Any]:
        usual = {"format": Format.KNOCKOUT, "rounds": USUAL_ROUNDS, "clock": str(pairing.TURN_SECONDS)}
        return {name: self.cleaned_data.get(name) or value for name, value in usual.items()}

    def plan(self) -> Plan:
        shown = self.shown
        return Plan(
            self.cleaned_data["title"],
            shown["format"],
            self.chosen.rules,
            *self.size,
            turn_seconds=int(shown["clock"]),
            rounds=shown["rounds"],
            starts_at=self.start_time(),
            public=self.cleaned_data["public"],
        )
