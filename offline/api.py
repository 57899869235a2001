"""The call that takes a record."""

import json
from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from core import limits
from core.priorities import ANALYSIS, priority
from core.strict_json import Choice, Integer, Text
from games.api import serializers as shapes
from games.api.contract import answers, body, caller
from games.api.games import shown
from games.computers.levels import LEVELS
from games.typed_names import NAME_LENGTH, plain_text
from offline.models import KEY_LENGTH
from offline.services import records


@extend_schema_field(shapes.Record)
class RecordFile(serializers.Field[Any, Any, Any, Any]):
    """The engine checks it as it would a file, and names the first fault."""

    def to_internal_value(self, data: Any) -> bytes:
        try:
            return json.dumps(data).encode()
        except RecursionError:
            raise serializers.ValidationError(_("The body is not valid JSON.")) from None


class NewRecord(shapes.Shape):
    record = RecordFile(
        help_text=f"Of a finished game, with up to {limits.RECORD_STEPS} steps, "
        f"or {limits.EXTENDED_RECORD_STEPS} in format 4."
    )
    key = Text(default="", max_length=KEY_LENGTH, help_text="A key that you sent before gives the same game.")
    names = serializers.ListField(
        child=Text(max_length=NAME_LENGTH, allow_blank=True, validators=[plain_text]),
        max_length=shapes.MOST_SEATS,
        required=False,
    )
    computers = serializers.ListField(
        child=Integer(),
        max_length=shapes.MOST_SEATS,
        required=False,
        help_text="The seats that computers played.",
    )
    level = Choice(LEVELS, required=False)


@priority(ANALYSIS)
@extend_schema(request=NewRecord, responses=answers({200: shapes.Game, 201: shapes.Game}))
@api_view(["POST"])
def new_record(request: Request) -> Response:
    """Store a record as a `local` game, which counts for nothing and can be reviewed."""
    user, sent = caller(request), body(request, NewRecord)
    limits.check("new games", request)
    if found := records.sent_before(user, sent["key"]):
        return Response(shown(request, found))
    loaded, is_new = records.store(user, records.read(sent.pop("record")), **sent)
    return Response(shown(request, loaded), 201 if is_new else 200)
