"""What the calls for tables and for tournaments share."""

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from core import limits
from core.codes import code_in
from core.links import link_to
from core.strict_json import Boolean
from games.api.contract import instance_of
from games.api.serializers import House, Shape
from lobby.models import Gathering


class MayBePublic(Shape):
    public = Boolean(default=False, help_text="List it in the lobby, where anyone can join it.")


class Gathered(Shape):
    code = serializers.CharField()
    url = serializers.CharField()
    rules = serializers.CharField()
    house = House(allow_null=True)
    tokens = serializers.IntegerField()
    public = serializers.BooleanField(source="listed", required=False, help_text="Only if it is.")


def checked(request: Request, code: str, limit: str = "queue") -> str:
    limits.check(limit, request)
    return code_in(code)


def answer(
    request: Request, shape: type[Gathered], row: Gathering, more: dict[str, object], status: int
) -> Response:
    """The shape's fields are taken from `more`, or else from the row's columns."""
    shown = vars(row) | {"url": link_to(request, row.get_absolute_url()), "house": row.rule_set.options}
    if row.public:
        shown["listed"] = True
    data = instance_of(shape).to_representation(shown | more)
    return Response(data, status, headers={"Cache-Control": "no-store"})
