"""The calls for rooms, and their shapes."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from core import limits
from core.links import link_to
from core.refusals import Malformed
from core.strict_json import Text
from games import typed_names
from games.api.contract import answers, body, caller
from games.api.serializers import Shape
from rooms.models import Membership
from rooms.services import access, calling, hooks, joining

NO_STORE = {"Cache-Control": "no-store"}


class JoiningRoom(Shape):
    your_name = Text(
        required=False,
        allow_blank=True,
        help_text=f"What a guest is called in this room: up to {typed_names.NAME_LENGTH} characters.",
    )

    def validate_your_name(self, typed: str) -> str:
        try:
            return typed_names.clean(typed)
        except Malformed as refusal:
            raise serializers.ValidationError(refusal.detail) from None


class NewRoom(JoiningRoom):
    name = Text(help_text=f"Up to {typed_names.TITLE_LENGTH} characters.")


class RoomMember(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField(source="called")
    present = serializers.BooleanField(source="is_present")


class OwnRoom(Shape):
    code = serializers.CharField()
    name = serializers.CharField()
    url = serializers.CharField(help_text="Its page, where anyone can join.")
    owner = serializers.BooleanField(help_text="The caller owns it.")


class OwnRooms(Shape):
    results = OwnRoom(many=True)


class Room(OwnRoom):
    members = RoomMember(many=True, help_text="The longest standing first.")
    tables = serializers.ListField(child=serializers.CharField(), help_text="Their codes.")


@extend_schema(methods=["GET"], operation_id="rooms_list", responses=answers({200: OwnRooms}))
@extend_schema(methods=["POST"], request=NewRoom, responses=answers({201: Room}, 409))
@api_view(["GET", "POST"])
def rooms(request: Request) -> Response:
    """List the caller's rooms, or make one with the caller as its owner."""
    if request.method != "POST":
        own = [_about(request, each) for each in access.memberships_of(caller(request))]
        return Response(OwnRooms({"results": own}).data, headers=NO_STORE)
    wanted = body(request, NewRoom)
    limits.check("new rooms and tournaments", request)
    return _shown(request, joining.create(caller(request), **wanted).code, 201)


@extend_schema(responses=answers({200: Room}, 404))
@api_view(["GET"])
def room(request: Request, code: str) -> Response:
    """403 unless the caller is a member. Asking keeps the caller present for 15 seconds."""
    limits.check("queue", request)
    return _shown(request, code)


@extend_schema(request=JoiningRoom, responses=answers({200: Room}, 404, 409))
@api_view(["POST"])
def join(request: Request, code: str) -> Response:
    """Become a member, or change a guest's name. 403 if the owner removed the caller; 409 if it is full."""
    limits.check("queue", request)
    return _shown(request, joining.join(code, caller(request), **body(request, JoiningRoom)).code)


@extend_schema(request=None, responses=answers({204: None}, 404))
@api_view(["POST"])
def leave(request: Request, code: str) -> Response:
    """An owner's room goes to its longest-standing member. With no member left, it is deleted."""
    limits.check("queue", request)
    joining.leave(code, caller(request))
    return Response(status=204)


@extend_schema(request=None, responses=answers({204: None}, 404))
@api_view(["POST"])
def call(request: Request, code: str) -> Response:
    """Call everyone to play. 429 within ten minutes of the room's last call."""
    limits.check("queue", request)
    calling.call(code, caller(request))
    return Response(status=204)


def conversation_of(code: str, user: User) -> int:
    room = access.as_member(code, user).room
    access.note_use(room)
    return room.conversation_id


def _about(request: Request, own: Membership) -> dict[str, object]:
    url = link_to(request, own.room.get_absolute_url())
    return {"code": own.room.code, "name": own.room.name, "url": url, "owner": own.is_owner}


def _shown(request: Request, code: str, status: int = 200) -> Response:
    own = access.as_member(code, caller(request))
    access.attend(own)
    more = {
        "members": [each for each in access.named_members(own.room_id) if each.user.is_active],
        "tables": [table.code for table in hooks.tables_in([own.room_id])],
    }
    return Response(Room(_about(request, own) | more).data, status, headers=NO_STORE)
