"""The calls for a room's standings on the daily, which are its league, and their shapes."""

from django.urls import reverse
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from core import limits
from core.links import link_to
from core.refusals import Forbidden
from core.strict_json import Choice, Text
from daily.services.leagues import months, points, tables
from daily.services.leagues.months import Month
from games.api.contract import answers, body, caller
from games.api.serializers import Shape
from games.typed_names import TITLE_LENGTH
from rooms.models import Membership, RankedBy
from rooms.services import access, joining

MONTH = OpenApiParameter(
    "month", str, description="`YYYY-MM` in UTC, by default this one.", pattern="^[0-9]{4}-[0-9]{2}$"
)
NO_STORE = {"Cache-Control": "no-store"}


class NewLeague(Shape):
    name = Text(help_text=f"Up to {TITLE_LENGTH} characters.")
    ranked_by = Choice(RankedBy.values, default="accuracy", help_text="What ranks each day.")


class LeagueStanding(Shape):
    rank = serializers.IntegerField(help_text="Equal points share a rank.")
    name = serializers.CharField()
    points = serializers.IntegerField(help_text=f"The sum of the member's best {points.BEST_DAYS} days.")
    days = serializers.IntegerField(help_text="All the days on which the member earned points.")


class OwnLeague(Shape):
    code = serializers.CharField()
    name = serializers.CharField()
    url = serializers.CharField(help_text="The room's Daily tab, where anyone can join.")
    owner = serializers.BooleanField(help_text="The caller owns it.")


class OwnLeagues(Shape):
    results = OwnLeague(many=True)


class League(OwnLeague):
    month = serializers.CharField()
    ranked_by = serializers.ChoiceField(RankedBy.values, help_text="What ranks that month's days.")
    results = LeagueStanding(many=True)


@extend_schema(methods=["GET"], operation_id="leagues_list", responses=answers({200: OwnLeagues}))
@extend_schema(methods=["POST"], request=NewLeague, responses=answers({201: League}, 409))
@api_view(["GET", "POST"])
def leagues(request: Request) -> Response:
    """List the caller's rooms, or make one with the caller as its owner. A guest uses `rooms/`."""
    if request.method != "POST":
        own = [_about(request, each) for each in access.memberships_of(caller(request))]
        return Response(OwnLeagues({"results": own}).data, headers=NO_STORE)
    wanted = body(request, NewLeague)
    limits.check("new rooms and tournaments", request)
    made = joining.create(_account(request), **wanted)
    return _shown(request, access.as_member(made.code, caller(request)), months.current(), 201)


@extend_schema(parameters=[MONTH], responses=answers({200: League}, 404))
@api_view(["GET"])
def league(request: Request, code: str) -> Response:
    """A room's table for one month. 403 unless the caller is a member."""
    limits.check("queue", request)
    own = access.as_member(code, caller(request))
    return _shown(request, own, months.find(request.query_params.get("month")))


@extend_schema(request=None, responses=answers({200: League}, 404, 409))
@api_view(["POST"])
def join(request: Request, code: str) -> Response:
    """Become a member. 403 for a guest, or if the owner removed the caller; 409 if the room is full."""
    limits.check("queue", request)
    joined = joining.join(code, _account(request))
    return _shown(request, access.as_member(joined.code, caller(request)), months.current())


def _account(request: Request) -> User:
    if caller(request).is_guest:
        raise Forbidden(_("This call needs an account. Guests use the calls for rooms."), "needs_account")
    return caller(request)


def _about(request: Request, own: Membership) -> dict[str, object]:
    url = link_to(request, reverse("league", args=[own.room.code]))
    return {"code": own.room.code, "name": own.room.name, "url": url, "owner": own.is_owner}


def _shown(request: Request, own: Membership, month: Month, status: int = 200) -> Response:
    table = {
        "month": month,
        "ranked_by": points.ranking_in(own.room, month),
        "results": tables.of_month(own.room, month),
    }
    return Response(League(_about(request, own) | table).data, status, headers=NO_STORE)
