"""The shapes of the API. They read a `GameView`, never a model."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from core.strict_json import Boolean, Choice, Integer, Text
from games.colours import COLOURS
from games.computers.levels import LEVELS
from games.engine.record import ENDINGS
from games.engine.rules import RULES
from games.forms import NAME_LENGTH, plain_text
from games.origins import modes
from games.services.setups import COMPUTER_MODES

Shape = serializers.Serializer[Any]


def _integers(help_text: str) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), help_text=help_text)


class Guest(Shape):
    token = serializers.CharField(help_text="Shown only once.")
    name = serializers.CharField()


class Dice(Shape):
    commitment = serializers.CharField(help_text="The SHA-256 of the seed, in hex.")
    seed = serializers.CharField(allow_null=True, help_text="Hex, once it is revealed.")


class Seat(Shape):
    colour = serializers.ChoiceField(list(COLOURS))
    name = serializers.CharField()
    computer = serializers.BooleanField()
    tokens = _integers("Progress: -1 in the yard, 0 to 50 on the track, 51 to 55 in the column, 56 home.")


class Game(Shape):
    id = serializers.CharField()
    mode = serializers.ChoiceField(modes())
    rules = serializers.ChoiceField(list(RULES))
    version = serializers.IntegerField(help_text="Rises with every change, and never falls.")
    status = serializers.ChoiceField(["playing", "finished"])
    turn = serializers.IntegerField(allow_null=True, help_text="An index into seats.")
    die = serializers.IntegerField(allow_null=True, help_text="The roll that waits for a choice.")
    movable = _integers("Every token that may move.")
    winner = serializers.IntegerField(allow_null=True)
    ending = serializers.ChoiceField(ENDINGS, allow_null=True)
    you = _integers("The caller's seats.")
    can_undo = serializers.BooleanField()
    seats = Seat(many=True)
    dice = Dice(allow_null=True, help_text="Null in a local game.")


class GamePage(Shape):
    results = Game(many=True)
    next = serializers.CharField(allow_null=True, help_text="The address of the next page.")


class Error(Shape):
    code = serializers.CharField()
    detail = serializers.CharField(help_text="A sentence that a player can read.")
    game = Game(required=False, help_text="With a 409, the game as it stands.")


class RecordStep(Shape):
    seat = serializers.IntegerField()
    die = serializers.IntegerField()
    token = serializers.IntegerField(allow_null=True, help_text="Null for a passed roll or a third 6.")


class Record(Shape):
    format = serializers.IntegerField()
    rules = serializers.ChoiceField(list(RULES))
    colours = serializers.ListField(child=serializers.ChoiceField(list(COLOURS)))
    tokens = serializers.IntegerField()
    steps = RecordStep(many=True)
    winner = serializers.IntegerField(allow_null=True)
    ending = serializers.ChoiceField(ENDINGS, allow_null=True)
    dice = Dice(allow_null=True)


class NewGame(Shape):
    mode = Choice([*COMPUTER_MODES, "local"])
    level = Choice(LEVELS, default="standard")
    rules = Choice(list(RULES), required=False, help_text="Local games only; duel if left out.")
    seats = Integer(min_value=2, max_value=4, required=False, help_text="Local games only.")
    tokens = Choice([2, 4], required=False, help_text="Local games only.")
    names = serializers.ListField(
        child=Text(max_length=NAME_LENGTH, allow_blank=True, validators=[plain_text]),
        max_length=4,
        required=False,
        help_text="Local games only.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["mode"] != "local" and attrs.keys() - {"mode", "level"}:
            raise serializers.ValidationError(_("Only a local game takes rules, seats, tokens or names."))
        return attrs


class Action(Shape):
    version = Integer(min_value=0, help_text="The version that the caller last saw.")


class Roll(Action):
    auto_move = Boolean(default=False, help_text="Play the move at once if it is the only one.")
    die = Integer(min_value=1, max_value=6, required=False, help_text="Local games only, which need it.")


class Move(Action):
    token = Integer(min_value=0, max_value=3)
