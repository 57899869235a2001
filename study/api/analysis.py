"""The analysis call, and the shape of a line of `advise`."""

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from core import limits
from core.priorities import ANALYSIS, priority
from games.api.contract import answers
from games.api.serializers import Options, Shape
from games.computers import advice
from games.computers.levels import LEVELS
from games.engine.rules import HOUSE, RULES
from games.services import fair_play
from study.services import positions


def _tokens(help_text: str, required: bool = True) -> serializers.ListField:
    seat = serializers.ListField(child=serializers.IntegerField())
    return serializers.ListField(child=seat, required=required, help_text=help_text)


_FACE = {"type": "integer", "minimum": 1, "maximum": 6}


@extend_schema_field({"oneOf": [_FACE, {"type": "array", "items": _FACE, "minItems": 1, "maxItems": 2}]})
class Dice(serializers.Field):
    """It only describes the field."""


class Line(Shape):
    """A line of `advise`. It is read as that command reads it."""

    rules = serializers.ChoiceField(
        [*RULES, HOUSE], required=False, help_text="With `preset` or `house`, it is `house` or left out."
    )
    preset = serializers.CharField(required=False, help_text="A name from `presets/`.")
    house = Options(required=False, help_text="Options, laid over the preset or the classic rules.")
    tokens = _tokens("Each seat's tokens, as progress.")
    turn = serializers.IntegerField(help_text="The seat to move.")
    die = Dice(help_text="One die, or a list of the dice that are left.")
    roll = Dice(required=False, help_text="Between two dice: the whole roll.")
    bonus = serializers.ChoiceField(
        ["capture", "home"], required=False, help_text="Between two dice: what the first has earned."
    )
    sixes = serializers.IntegerField(required=False, help_text="The 6s in a row before `die`.")
    turn_start = _tokens("Where a third 6 takes moves back: the tokens before the first 6.", required=False)
    captured = serializers.ListField(
        child=serializers.BooleanField(), required=False, help_text="With `house` rules: who has captured."
    )
    level = serializers.ChoiceField(
        LEVELS, required=False, help_text="Whose move `token` is. Default `standard`."
    )

    def get_fields(self) -> dict[str, serializers.Field]:
        number = serializers.IntegerField(required=False, help_text="With three tries: this roll's, from 1.")
        return super().get_fields() | {"try": number}


class Advice(Shape):
    token = serializers.IntegerField(allow_null=True, help_text="Null with no legal move.")
    die = serializers.IntegerField(required=False, help_text="The die to play, if the line gave a list.")
    chances = serializers.DictField(
        child=serializers.FloatField(),
        help_text="By token, or by `DIE:TOKEN` for a list of dice: the mover's chance after that move.",
    )


@priority(ANALYSIS)
@extend_schema(request=Line, responses=answers({200: Advice}, 409))
@api_view(["POST"])
def analysis(request: Request) -> Response:
    """The master's view of a position.

    409 while you are in a ranked daily or a live game with people, and for the position of your slow game.
    """
    limits.check("analysis", request)
    question = positions.question(request.data)
    fair_play.check(request.user, question.state)
    return Response(advice.advise(question))
