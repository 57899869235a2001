"""The call for a review, and its shapes."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from core import limits
from core.refusals import Refusal
from games.api.contract import answers
from games.api.games import with_game
from games.api.serializers import Shape
from games.services import fair_play
from games.services.loading import load_for
from study.services import reviews


class ReviewStep(Shape):
    chances = serializers.ListField(child=serializers.FloatField(), help_text="Each seat's, after this step.")
    best = serializers.IntegerField(allow_null=True, help_text="Null where there was no real choice.")
    best_die = serializers.IntegerField(
        required=False, allow_null=True, help_text="With two dice: the one that `best` is to move by."
    )
    loss = serializers.FloatField(allow_null=True, help_text="The chance given up.")

    def to_representation(self, instance: dict[str, Any]) -> dict[str, Any]:
        """A field that may be null would otherwise be added where the step has none."""
        shown = super().to_representation(instance)
        return {name: value for name, value in shown.items() if name in instance}


class ReviewSeat(Shape):
    accuracy = serializers.FloatField(allow_null=True)
    luck = serializers.FloatField(help_text="What its own rolls gave it.")
    start = serializers.FloatField(help_text="Its chance before the first roll.")
    lost = serializers.FloatField(help_text="The sum of its own choices' loss.")
    by_choices = serializers.FloatField(help_text="What all seats' choices added to its chance.")
    by_dice = serializers.FloatField(help_text="What all seats' rolls added to its chance.")


class Review(Shape):
    steps = ReviewStep(many=True)
    seats = ReviewSeat(many=True)
    verdict = serializers.ChoiceField(
        ["dice", "choices"], help_text="The larger cause of the winner's result."
    )


class Pending(Shape):
    detail = serializers.CharField()


@extend_schema(responses=answers({200: Review, 202: Pending}, 404, 409))
@api_view(["GET"])
@permission_classes([AllowAny])
def review(request: Request, game_id: str) -> Response:
    """The master's review of a finished game. Ask again after a 202."""
    loaded = load_for(game_id, request.user)
    try:
        fair_play.check_review(request.user, loaded)
        data = reviews.ask(loaded, lambda: limits.check("reviews", request))
    except Refusal as refusal:
        raise with_game(refusal, request, game_id) from None
    if data is None:
        return Response({"detail": _("The review is being worked out.")}, 202, headers={"Retry-After": "1"})
    return Response(Review(data).data)
