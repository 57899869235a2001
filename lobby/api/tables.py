"""The calls for tables, and their shapes."""

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from core import limits
from core.codes import code_in
from core.refusals import Forbidden, Malformed
from core.strict_json import Choice, Integer, Text
from games.api.contract import answers, body, caller, instance_of
from games.api.serializers import MOST_SEATS, Shape, WithRules, chosen_rules
from games.computers.levels import LEVELS
from games.terms import TURN_HOURS
from lobby.api.gatherings import Gathered, MayBePublic, answer, checked
from lobby.models import Member
from lobby.services import new_rooms, pairing, room_tables, seating, tables
from lobby.services.terms import CLOCKS, Terms


class Named(Shape):
    name = Text(required=False, allow_blank=True, help_text="What a guest is called at this table.")


class NewTable(WithRules, Named, MayBePublic):
    seats = Integer(min_value=2, max_value=MOST_SEATS)
    turn_seconds = Choice(
        [each for each in CLOCKS if each],
        allow_null=True,
        required=False,
        help_text=f"{pairing.TURN_SECONDS} if left out. Null is no clock.",
    )
    turn_hours = Choice(
        list(TURN_HOURS), allow_null=True, required=False, help_text="In place of `turn_seconds`: slow games."
    )
    room = Text(
        allow_null=True, required=False, max_length=200, help_text="The code of one of the caller's rooms."
    )
    level = Choice(LEVELS, default="standard", help_text="Of the computers in empty seats.")


class Sitting(Named):
    seat = Integer(
        min_value=0, max_value=MOST_SEATS - 1, required=False, help_text="The first free one if left out."
    )


class Freeing(Shape):
    seat = Integer(min_value=0, max_value=MOST_SEATS - 1)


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
    turn_hours = serializers.IntegerField(source="hours", required=False, help_text="For a slow table only.")
    room = serializers.CharField(required=False, help_text="For a room's table only: the room's code.")
    offered_room = serializers.CharField(
        required=False, help_text="For two strangers only: the code of the room that one of them has made."
    )
    level = serializers.CharField()
    by_consent = serializers.BooleanField(help_text="A game starts once everyone has called `sit/`.")
    removed = RemovedPerson(many=True, required=False, help_text="For the host only: those who are kept out.")


TABLE = answers({200: Table}, 404, 409)


@extend_schema(request=NewTable, responses=answers({201: Table}, 404))
@api_view(["POST"])
def new_table(request: Request) -> Response:
    """Make a table, with the caller as its host in seat 0."""
    wanted = body(request, NewTable)
    limits.check("new games", request)
    rules, tokens = chosen_rules(wanted, wanted["seats"])
    hours, host, name = wanted.get("turn_hours"), caller(request), wanted.get("name")
    if hours and wanted.get("turn_seconds"):
        raise Malformed(_("Give turn_hours or turn_seconds, not both."), field="turn_hours")
    seconds = wanted.get("turn_seconds", pairing.TURN_SECONDS)
    terms = Terms(rules, wanted["seats"], tokens, seconds, wanted["level"], hours)
    if room := wanted.get("room"):
        if wanted["public"]:
            raise Malformed(_("A room’s table cannot be public."), field="public")
        return _shown(request, room_tables.create(room, host, terms, name), 201)
    return _shown(request, tables.create(host, terms, name, public=wanted["public"]).table.code, 201)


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
    """For the host: start a game, with computers in the empty seats. Everyone seated must be present.

    At a slow table nobody need be, and once it is full or has had a game, anyone who is seated may call this.
    """
    limits.check("new games", request)
    tables.start(code := checked(request, code), caller(request))
    return _shown(request, code)


@extend_schema(request=None, responses=TABLE)
@api_view(["POST"])
def make_room(request: Request, code: str) -> Response:
    """For the host: make the table a room. Two strangers must each call it."""
    new_rooms.make_room(code := checked(request, code, "new rooms and tournaments"), caller(request))
    return _shown(request, code)


def chat_at(code: str, user: User) -> int:
    """The id of the table's conversation, which then decides who may read it."""
    if (chat_id := seating.find(code_in(code)).chat_id) is None:
        raise Forbidden(_("A table of strangers has no chat."), "no_chat")
    return chat_id


def _shown(request: Request, code: str, status: int = 200) -> Response:
    found = seating.read(code)
    seating.check_open_to(found.table, request.user)
    host, you = found.host, found.member(request.user)
    more: dict[str, object] = {"host": host and host.seat, "you": you and you.seat, "seats": found.by_seat}
    if found.table.is_slow:
        more["hours"] = found.table.turn_hours
    if found.table.room:
        more["room"] = found.table.room.code
    if you and found.table.offered_room:
        more["offered_room"] = found.table.offered_room.code
    if you and you == host:
        more["removed"] = found.removed
    return answer(request, Table, found.table, more, status)
