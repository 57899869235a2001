"""The calls for tables, and their shapes."""

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from core import limits
from core.strict_json import Choice, Integer, Text
from games.api.contract import answers, body, caller, instance_of
from games.api.serializers import Shape, WithRules, chosen_rules
from games.computers.levels import LEVELS
from lobby.api.gatherings import Gathered, answer, checked
from lobby.models import Member
from lobby.services import pairing, seating, tables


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
    id = serializers.IntegerField(source="user_id")
    name = serializers.CharField(source="called")
    wins = serializers.IntegerField()


class TablePerson(Shape):
    name = serializers.CharField(source="called")
    present = serializers.BooleanField(source="is_present")
    wins = serializers.IntegerField()
    guest = serializers.BooleanField(source="has_typed_name", help_text="The name was typed by a guest.")
    bot = serializers.BooleanField(source="user.is_bot")


@extend_schema_field(TablePerson)
class TableSeat(serializers.Field):
    """A list of plain `TablePerson` would be described as never holding null."""

    def to_representation(self, value: Member) -> object:
        return instance_of(TablePerson).to_representation(value)


class Table(Gathered):
    host = serializers.IntegerField(allow_null=True, help_text="An index into seats.")
    you = serializers.IntegerField(allow_null=True)
    game = serializers.CharField(
        source="game_id", allow_null=True, help_text="The running game or the last one."
    )
    seats = serializers.ListField(child=TableSeat(allow_null=True))
    turn_seconds = serializers.IntegerField(allow_null=True)
    level = serializers.CharField()
    by_consent = serializers.BooleanField(help_text="A game starts once everyone has called `sit/`.")
    removed = RemovedPerson(many=True, required=False, help_text="For the host only: those who are kept out.")


TABLE = answers({200: Table}, 404, 409)


@extend_schema(request=NewTable, responses=answers({201: Table}))
@api_view(["POST"])
def new_table(request: Request) -> Response:
    """Make a table, with the caller as its host in seat 0."""
    wanted = body(request, NewTable)
    limits.check("new games", request)
    rules, tokens = chosen_rules(wanted, wanted["seats"])
    terms = tables.Terms(rules, wanted["seats"], tokens, wanted["turn_seconds"], wanted["level"])
    return _shown(request, tables.create(caller(request), terms, wanted.get("name")).table.code, 201)


@extend_schema(responses=answers({200: Table}, 404))
@api_view(["GET"])
@permission_classes([AllowAny])
def table(request: Request, code: str) -> Response:
    """A table as it stands. Asking keeps the caller present for 15 seconds."""
    tables.attend(code := checked(request, code), request.user)
    return _shown(request, code)


@extend_schema(request=Sitting, responses=TABLE)
@api_view(["POST"])
def sit(request: Request, code: str) -> Response:
    """Take a seat, or move to another. 409 if the table is full, the seat is taken or a game is running."""
    tables.sit(code := checked(request, code), caller(request), **body(request, Sitting))
    return _shown(request, code)


@extend_schema(request=None, responses=TABLE)
@api_view(["POST"])
def leave(request: Request, code: str) -> Response:
    """Give up one's seat and, if a game is running, that game."""
    tables.leave(code := checked(request, code), caller(request))
    return _shown(request, code)


@extend_schema(request=Freeing, responses=TABLE)
@api_view(["POST"])
def free(request: Request, code: str) -> Response:
    """For the host: empty a seat. Its person keeps their wins, and gets a 403 from `sit/` until `admit/`."""
    tables.free_seat(code := checked(request, code), caller(request), **body(request, Freeing))
    return _shown(request, code)


@extend_schema(request=Admitting, responses=TABLE)
@api_view(["POST"])
def admit(request: Request, code: str) -> Response:
    """For the host: let someone whose seat was freed sit down again."""
    tables.let_in(code := checked(request, code), caller(request), body(request, Admitting)["id"])
    return _shown(request, code)


@extend_schema(request=None, responses=TABLE)
@api_view(["POST"])
def start(request: Request, code: str) -> Response:
    """For the host: start a game, with computers in the empty seats. Everyone seated must be present."""
    limits.check("new games", request)
    tables.start(code := checked(request, code), caller(request))
    return _shown(request, code)


def _shown(request: Request, code: str, status: int = 200) -> Response:
    found = seating.read(code)
    host, you = found.host, found.member(request.user)
    more: dict[str, object] = {"host": host and host.seat, "you": you and you.seat, "seats": found.by_seat}
    if you and you == host:
        more["removed"] = found.removed
    return answer(request, Table, found.table, more, status)
