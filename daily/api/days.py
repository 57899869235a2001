"""The calls for the daily, and their shapes."""

from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from core import limits
from daily.forms import page_number
from daily.models import AttemptResult, LeaderboardKind
from daily.services import attempts, boards, days
from games.api.contract import answers, caller
from games.api.games import shown
from games.api.serializers import Dice, Game, Shape
from games.services.loading import load

DAY = OpenApiParameter(
    "day",
    str,
    "path",
    description="`today`, or a date as `YYYY-MM-DD`.",
    pattern="^(today|[0-9]{4}-[0-9]{2}-[0-9]{2})$",
)
PAGE = OpenApiParameter("page", {"type": "integer", "minimum": 1}, description="50 rows a page.")
HIDDEN = "Null for another player's resigned game, until the day closes."


class Daily(Shape):
    date = serializers.DateField()
    number = serializers.IntegerField()
    closes_at = serializers.DateTimeField(help_text="When unfinished games expire and the seed is revealed.")
    dice = Dice()


class Standing(Shape):
    rank = serializers.IntegerField(allow_null=True, help_text="Null only in `me`, if it is not ranked.")
    name = serializers.CharField()
    accuracy = serializers.FloatField(allow_null=True, help_text="0 to 100, once it is worked out.")
    listed = serializers.BooleanField(help_text="False only in `me`. A guest gets the rank they would have.")
    note = serializers.CharField(allow_null=True, help_text="Why the caller's own row is not listed.")


class DayStanding(Standing):
    won = serializers.BooleanField()
    outcome = serializers.ChoiceField(AttemptResult.values)
    rolls = serializers.IntegerField(allow_null=True, help_text=f"The player's own rolls. {HIDDEN}")
    distance = serializers.IntegerField(
        allow_null=True, help_text=f"The squares that the player's tokens had left to go. {HIDDEN}"
    )
    game = serializers.CharField(allow_null=True, help_text="The game's id, if the caller may read it.")


class WeekStanding(Standing):
    days = serializers.IntegerField(help_text="How many of the seven days have a game ranked by skill.")


class Leaderboard(Shape):
    count = serializers.IntegerField()
    results = DayStanding(many=True)
    next = serializers.CharField(allow_null=True, help_text="The address of the next page.")
    me = DayStanding(allow_null=True, help_text="Null until the caller has finished that day's game.")


class WeekLeaderboard(Shape):
    count = serializers.IntegerField()
    results = WeekStanding(many=True)
    next = serializers.CharField(allow_null=True, help_text="The address of the next page.")
    me = WeekStanding(allow_null=True)


@extend_schema(parameters=[DAY], responses=answers({200: Daily}, 404))
@api_view(["GET"])
@permission_classes([AllowAny])
def daily(request: Request, day: str) -> Response:
    """A day of the daily. Its seed is revealed when it closes, at 01:00 UTC on the next date."""
    found = days.find(day)
    dice = {"commitment": found.dice.commitment, "seed": found.dice.revealed_seed}
    shape = {"date": found.date, "number": found.number, "closes_at": found.closes_at, "dice": dice}
    return Response(Daily(shape).data)


@extend_schema(parameters=[DAY], request=None, responses=answers({200: Game, 201: Game}, 404, 409))
@api_view(["POST"])
def play(request: Request, day: str) -> Response:
    """The caller's game of that day: 201 when it is new. A closed day gives unranked archive games."""
    limits.check("new games", request)
    game_id, is_new = attempts.play(caller(request), days.find(day))
    return Response(shown(request, load(game_id)), 201 if is_new else 200)


@extend_schema(parameters=[DAY, PAGE], responses=answers({200: Leaderboard}, 404))
@api_view(["GET"])
@permission_classes([AllowAny])
def results(request: Request, day: str) -> Response:
    """Winners by fewest rolls, then the others by least distance left, then resignations."""
    return Response(Leaderboard(_page(request, day, LeaderboardKind.RESULTS)).data)


@extend_schema(parameters=[DAY, PAGE], responses=answers({200: Leaderboard}, 404))
@api_view(["GET"])
@permission_classes([AllowAny])
def skill(request: Request, day: str) -> Response:
    """The day's games that were played to the end with at least 10 real choices, by accuracy."""
    return Response(Leaderboard(_page(request, day, LeaderboardKind.SKILL)).data)


@extend_schema(parameters=[DAY, PAGE], responses=answers({200: WeekLeaderboard}, 404))
@api_view(["GET"])
@permission_classes([AllowAny])
def week(request: Request, day: str) -> Response:
    """The mean accuracy of each player's best five of the seven days to this one. A missed day is 0."""
    return Response(WeekLeaderboard(_page(request, day, LeaderboardKind.WEEK)).data)


def _page(request: Request, name: str, board: str) -> dict[str, Any]:
    day = days.find(name)
    page = boards.Board(day, board, request.user).page(page_number(request.query_params))
    # By its date, so that paging across midnight stays on one day.
    address = request.build_absolute_uri(request.path.replace("/today/", f"/{day}/"))
    following = replace_query_param(address, "page", page.number + 1) if page.number < page.last else None
    return {"count": page.count, "results": page.rows, "next": following, "me": page.me}
