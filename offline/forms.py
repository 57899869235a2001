import hashlib
import json
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from core.refusals import Malformed
from games.computers.levels import LEVELS
from games.engine.house import SEAT_COUNTS
from games.engine.record import to_json
from games.typed_names import NAME_LENGTH, plain_text
from offline.models import KEY_LENGTH
from offline.services import records

SEATS = range(max(SEAT_COUNTS))


class RecordForm(forms.Form):
    """A file. For a game on its own device, the page also says who played each seat, and who left."""

    record = forms.FileField(allow_empty_file=True, error_messages={"required": _("Please choose a file.")})
    key = forms.CharField(required=False, max_length=KEY_LENGTH)
    computers = forms.TypedMultipleChoiceField(
        choices=[(seat, seat) for seat in SEATS], coerce=int, required=False
    )
    level = forms.ChoiceField(choices=[(level, level) for level in LEVELS], required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for seat in SEATS:
            self.fields[f"name{seat}"] = forms.CharField(
                max_length=NAME_LENGTH, required=False, validators=[plain_text]
            )
            self.fields[f"left{seat}"] = forms.IntegerField(min_value=0, required=False)

    def read(self) -> dict[str, Any]:
        """The arguments of `records.store`. Raises Malformed."""
        if not self.is_valid():
            raise Malformed(str(next(iter(self.errors.values()))[0]))
        data = self.cleaned_data
        record = records.read(data["record"].read())
        seats = range(len(record.colours))
        return {
            "record": record,
            # However a file was saved, sending it again finds the same game.
            "key": data["key"] or hashlib.sha256(json.dumps(to_json(record)).encode()).hexdigest(),
            "names": [data[f"name{seat}"] for seat in seats],
            "computers": data["computers"],
            "level": data["level"] or "standard",
            "left": {seat: step for seat in seats if (step := data[f"left{seat}"]) is not None},
        }
