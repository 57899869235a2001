"""The calls for the skill rating, and their shapes."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.contract import answers, caller
from games.api.serializers import Shape
from skill.models import Skill
from skill.services import ratings


class SkillRating(Shape):
    rating = serializers.IntegerField(allow_null=True, help_text="Null before the first game that counts.")
    deviation = serializers.IntegerField(
        allow_null=True, help_text="Its standard error. The margin that pages show is twice this."
    )
    games = serializers.IntegerField(help_text="How many have counted.")


class RatedBot(SkillRating):
    name = serializers.CharField()


class RatedBots(Shape):
    results = RatedBot(many=True)


@extend_schema(responses=answers({200: SkillRating}))
@api_view(["GET"])
def skill(request: Request) -> Response:
    """Your rating from your own choices, on Elo's scale. A game counts a moment after it ends."""
    found = ratings.of(caller(request))
    return Response(_figures(found) if found else {"rating": None, "deviation": None, "games": 0})


@extend_schema(responses=answers({200: RatedBots}))
@api_view(["GET"])
@permission_classes([AllowAny])
def bots(request: Request) -> Response:
    """The bots with the highest skill ratings."""
    return Response({"results": [_figures(row) | {"name": row.user.public_name} for row in ratings.bots()]})


def _figures(row: Skill) -> dict[str, object]:
    return {"rating": round(row.rating), "deviation": round(row.deviation), "games": row.games}
