"""The calls for tables, and their shapes."""

from typing import Any

from django.urls import reverse
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from core import limits
from core.codes import code_in
from core.links import link_to
from core.strict_json import Choice, Integer, Text
from games.api.contract import answers, body, caller, instance_of
from games.api.serializers import House, Shape, WithRules, chosen_rules
from games.computers.levels import LEVELS
from lobby.presentation import PersonView, TableView, view_of
from lobby.services import pairing, tables
from lobby.services.seating import Seating


class Named(Shape):
    name = Text(required=False, allow_blank=True, help_text="What a guest is called at this table.")


class NewTable(WithRules, Named):
    seats = Integer(min_value=2, max_value=4)
    turn_seconds = Choice(
        [each for each in tables.CLOCKS if each],
        allow_null=True,
        default=pairing.TURN_SECONDS,
        help_text="Null is no clock.",
    )
    level = Choice(LEVELS, default="standard", help_text="Of the computers in empty seats.")


class Sitting(Named):
    seat = Integer(min_value=0, max_value=3, required=False, help_text="The first free one if left out.")


class Freeing(Shape):
    seat = Integer(min_value=0, max_value=3)


class Admitting(Shape):
    id = Integer(min_value=1, max_value=2**63 - 1, help_text="From the table's `removed`.")


class RemovedPerson(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()
    wins = serializers.IntegerField()


class TablePerson(Shape):
    name = serializers.CharField()
    present = serializers.BooleanField()
    wins = serializers.IntegerField()
    guest = serializers.BooleanField(help_text="The name was typed by a guest.")
    bot = serializers.BooleanField()


@extend_schema_field(TablePerson)
class TableSeat(serializers.Field):
    """A list of plain `TablePerson` would be described as never holding null."""

    def to_representation(self, value: PersonView) -> object:
        return instance_of(TablePerson).to_representation(value)


class Table(Shape):
    code = serializers.CharField()
    url = serializers.SerializerMethodField()
    host = serializers.IntegerField(allow_null=True, help_text="An index into seats.")
    you = serializers.IntegerField(allow_null=True)
    game = serializers.CharField(allow_null=True, help_text="The running game or the last one.")
    seats = serializers.ListField(child=TableSeat(allow_null=True))
    rules = serializers.CharField(source="rule_set.rules.kind")
    house = House(source="rule_set.options", allow_null=True)
    tokens = serializers.IntegerField(source="rule_set.tokens")
    turn_seconds = serializers.IntegerField(allow_null=True)
    level = serializers.CharField()
    by_consent = serializers.BooleanField(help_text="A game starts once everyone has called `sit/`.")
    removed = RemovedPerson(many=True, required=False, help_text="For the host only: those who are kept out.")

    def to_representation(self, instance: TableView) -> dict[str, Any]:
        shown = super().to_representation(instance)
        if instance.removed is None:
            del shown["removed"]
        return shown

    def get_url(self, table: TableView) -> str:
        return link_to(self.context["request"], reverse("table", args=[table.code]))


TABLE = answers({200: Table}, 404, 409)


@extend_schema(request=NewTable, responses=answers({201: Table}))
@api_view(["POST"])
def new_table(request: Request) -> Response:
    """Make a table, with the caller as its host in seat 0."""
    wanted = body(request, NewTable)
    limits.check("new games", request)
    rules, tokens = chosen_rules(wanted, wanted["seats"])
    terms = tables.Terms(rules, wanted["seats"], tokens, wanted["turn_seconds"], wanted["level"])
    return _shown(request, tables.create(caller(request), terms, wanted.get("name")), 201)


@extend_schema(responses=answers({200: Table}, 404))
@api_view(["GET"])
@permission_classes([AllowAny])
def table(request: Request, code: str) -> Response:
    """A table as it stands. Asking keeps the caller present for 15 seconds."""
    return _shown(request, tables.attend(_checked(request, code), request.user))


@extend_schema(request=Sitting, responses=TABLE)
@api_view(["POST"])
def sit(request: Request, code: str) -> Response:
    """Take a seat, or move to another. 409 if the table is full, the seat is taken or a game is running."""
    return _shown(request, tables.sit(_checked(request, code), caller(request), **body(request, Sitting)))


@extend_schema(request=None, responses=TABLE)
@api_view(["POST"])
def leave(request: Request, code: str) -> Response:
    """Give up one's seat and, if a game is running, that game."""
    return _shown(request, tables.leave(_checked(request, code), caller(request)))


@extend_schema(request=Freeing, responses=TABLE)
@api_view(["POST"])
def free(request: Request, code: str) -> Response:
    """For the host: empty a seat. Its person keeps their wins, and gets a 403 from `sit/` until `admit/`."""
    return _shown(
        request, tables.free_seat(_checked(request, code), caller(request), **body(request, Freeing))
    )


@extend_schema(request=Admitting, responses=TABLE)
@api_view(["POST"])
def admit(request: Request, code: str) -> Response:
    """For the host: let someone whose seat was freed sit down again."""
    return _shown(
        request, tables.let_in(_checked(request, code), caller(request), body(request, Admitting)["id"])
    )


@extend_schema(request=None, responses=TABLE)
@api_view(["POST"])
def start(request: Request, code: str) -> Response:
    """For the host: start a game, with computers in the empty seats. Everyone seated must be present."""
    limits.check("new games", request)
    return _shown(request, tables.start(_checked(request, code), caller(request)))


def _checked(request: Request, code: str) -> str:
    limits.check("queue", request)
    return code_in(code)


def _shown(request: Request, seating: Seating, status: int = 200) -> Response:
    data = Table(view_of(seating, request.user), context={"request": request}).data
    return Response(data, status, headers={"Cache-Control": "no-store"})
