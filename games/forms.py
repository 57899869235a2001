import unicodedata
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from games.computers.levels import LEVELS
from games.engine.rules import RULES
from games.services.setups import COMPUTER_MODES

NAME_LENGTH = 20


def plain_text(name: str) -> None:
    """Any script will do, but not characters that break a line or turn the text round them."""
    if any(
        unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp")
        or unicodedata.bidirectional(letter) in ("LRE", "RLE", "LRO", "RLO", "LRI", "RLI", "FSI")
        for letter in name
    ):
        raise ValidationError(_("A name cannot hold control characters."))


class NewGameForm(forms.Form):
    mode = forms.ChoiceField(choices=[(mode, mode) for mode in COMPUTER_MODES])
    level = forms.ChoiceField(choices=[(level, level) for level in LEVELS], required=False)


class LocalGameForm(forms.Form):
    rules = forms.ChoiceField(choices=[(name, name) for name in RULES], initial="duel")
    seats = forms.TypedChoiceField(
        choices=[(n, n) for n in (2, 3, 4)], coerce=int, initial=2, widget=forms.RadioSelect
    )
    tokens = forms.TypedChoiceField(
        choices=[(n, n) for n in (4, 2)], coerce=int, initial=4, widget=forms.RadioSelect
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for seat in range(4):
            self.fields[f"name{seat}"] = forms.CharField(
                label=_("Player %(number)d") % {"number": seat + 1},
                max_length=NAME_LENGTH,
                required=False,
                validators=[plain_text],
            )

    def name_fields(self) -> list[forms.BoundField]:
        return [self[f"name{seat}"] for seat in range(4)]

    def settings(self) -> dict[str, Any]:
        """The arguments of `setups.local`. Sizes that the page hides for these rules are ignored."""
        data = self.cleaned_data
        rules = RULES[data["rules"]]
        seats = data["seats"] if data["seats"] in rules.seat_counts else rules.seat_counts[0]
        tokens = data["tokens"] if data["tokens"] in rules.token_counts else rules.token_counts[0]
        names = [data[f"name{seat}"] for seat in range(seats)]
        return {"rules": rules, "seats": seats, "tokens": tokens, "names": names}
