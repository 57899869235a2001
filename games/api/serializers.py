"""The shapes of the API. They read a `GameView`, never a model."""

from functools import partial
from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from core.strict_json import Boolean, Choice, Integer, Text
from games.colours import COLOURS
from games.computers.levels import LEVELS
from games.engine.house import OPTIONS, PRESETS, SEAT_COUNTS, usual_tokens
from games.engine.record import ENDINGS
from games.engine.rules import CLASSIC, HOUSE, RULES, Rules
from games.origins import modes
from games.services import choosing
from games.services.setups import COMPUTER_MODES
from games.typed_names import NAME_LENGTH, plain_text

Shape = serializers.Serializer[Any]
MOST_SEATS = max(SEAT_COUNTS)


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
    tokens = _integers(
        "Progress: -1 in the yard, 0 to 50 on the track, 51 to 55 in the column, 56 home, "
        "57 just before its start when going round again. On six arms, each from 50 up is 26 more."
    )
    place = serializers.IntegerField(allow_null=True, help_text="From 1.")
    captured = serializers.BooleanField(default=False, help_text="It has captured.")
    left = serializers.BooleanField(help_text="Its person has left, and a computer plays on.")
    covered = serializers.BooleanField(help_text="A computer plays until its person is back.")
    guest = serializers.BooleanField(help_text="Its name was typed by a guest.")
    bot = serializers.BooleanField(help_text="A program plays it through the API.")


def _options() -> dict[str, serializers.Field]:
    kinds: dict[type, Any] = {bool: serializers.BooleanField, int: serializers.IntegerField}
    return {
        name: kinds.get(type(values[0]), partial(serializers.ChoiceField, values))(required=False)
        for name, values in OPTIONS.items()
    }


House = type("House", (Shape,), _options())


@extend_schema_field(House)
class Options(serializers.DictField):
    """The engine checks these, and names the one that is wrong."""


class LegalMove(Shape):
    die = serializers.IntegerField()
    token = serializers.IntegerField()


class Game(Shape):
    id = serializers.CharField()
    mode = serializers.ChoiceField(modes())
    rules = serializers.ChoiceField([*RULES, HOUSE])
    house = House(source="rule_set.options", allow_null=True, help_text="All the options of a house game.")
    version = serializers.IntegerField(help_text="Rises with every change, and never falls.")
    status = serializers.ChoiceField(["playing", "finished"])
    turn = serializers.IntegerField(allow_null=True, help_text="An index into seats.")
    moving = serializers.IntegerField(allow_null=True, help_text="The seat that `movable` and `token` index.")
    deadline = serializers.DateTimeField(allow_null=True, help_text="When time runs out for `turn`.")
    turn_hours = serializers.IntegerField(required=False, help_text="Only in a slow game.")
    home = serializers.IntegerField(help_text="The progress of a token that is home: 56, or 82 on six arms.")
    die = serializers.IntegerField(allow_null=True, help_text="The first of `dice_left` that has a move.")
    movable = _integers("Every token that may move with `die`.")
    dice_left = _integers("The dice of this roll that are still to be played, in the order rolled.")
    moves = LegalMove(many=True, help_text="Every legal move.")
    winner = serializers.IntegerField(allow_null=True)
    ending = serializers.ChoiceField(ENDINGS, allow_null=True)
    you = _integers("The caller's seats.")
    can_undo = serializers.BooleanField()
    seats = Seat(many=True)
    dice = Dice(allow_null=True, help_text="Null in a local game.")

    def to_representation(self, instance: Any) -> dict[str, Any]:
        shown = super().to_representation(instance)
        if not instance.turn_hours:
            del shown["turn_hours"]
        return shown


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
    token = serializers.IntegerField(allow_null=True, help_text="Null for a passed die or a third 6.")


class Record(Shape):
    format = serializers.IntegerField()
    rules = serializers.ChoiceField([*RULES, HOUSE])
    house = House(required=False, help_text="In a house game. Format 4 has all the options.")
    places = serializers.ListField(
        child=serializers.IntegerField(allow_null=True), required=False, help_text="In a house game."
    )
    start = serializers.CharField(
        required=False, help_text="In format 3, and perhaps 4: the position before the first step."
    )
    colours = serializers.ListField(child=serializers.ChoiceField(list(COLOURS)))
    tokens = serializers.IntegerField()
    steps = RecordStep(many=True)
    winner = serializers.IntegerField(allow_null=True)
    ending = serializers.ChoiceField(ENDINGS, allow_null=True)
    dice = Dice(allow_null=True)


class Preset(Shape):
    name = serializers.ChoiceField(list(PRESETS))
    house = House()
    tokens = serializers.IntegerField()


class Presets(Shape):
    results = Preset(many=True)


class Level(Shape):
    level = serializers.ChoiceField(LEVELS)
    name = serializers.CharField()
    rating = serializers.IntegerField(help_text="On Elo's scale, where `standard` is 1500.")


class Levels(Shape):
    results = Level(many=True)


class WithRules(Shape):
    """The part of a body that chooses rules."""

    rules = Choice(list(RULES), required=False)
    preset = Text(required=False, max_length=40, help_text="A name from `presets/`. It makes a house game.")
    house = Options(required=False, help_text="Options, laid over the preset or the classic rules.")
    tokens = Choice(
        [2, 3, 4], required=False, help_text="By default the preset's, or 4. Only a house game can have 3."
    )


def chosen_rules(wanted: dict[str, Any], seats: int, usual: str = "classic") -> tuple[Rules, int]:
    """The rules and the number of tokens that a body of `WithRules` asks for. Raises Malformed."""
    preset, house = wanted.get("preset"), wanted.get("house")
    is_plain = preset is None and house is None and seats in CLASSIC.seat_counts
    base, tokens = (
        wanted.get("rules", usual if is_plain else "classic"),
        wanted.get("tokens", usual_tokens(preset)),
    )
    return choosing.rules_for(base, seats, tokens, preset, house), tokens


class NewGame(WithRules):
    mode = Choice([*COMPUTER_MODES, "custom", "local"])
    level = Choice(LEVELS, default="standard")
    seats = Integer(
        min_value=2,
        max_value=MOST_SEATS,
        required=False,
        help_text="A custom game needs it. 5 or 6 make a house game.",
    )
    names = serializers.ListField(
        child=Text(max_length=NAME_LENGTH, allow_blank=True, validators=[plain_text]),
        max_length=MOST_SEATS,
        required=False,
        help_text="Local games only.",
    )
    computers = serializers.ListField(
        child=Integer(),
        max_length=MOST_SEATS,
        required=False,
        help_text="Local games only: the seats of computers.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        extra = attrs.keys() - {"mode", "level"}
        if attrs["mode"] == "custom":
            if "seats" not in extra:
                raise serializers.ValidationError({"seats": self.fields["seats"].error_messages["required"]})
            extra &= {"rules", "names", "computers"}
        if extra and attrs["mode"] != "local":
            raise serializers.ValidationError({min(extra): _("This mode of game does not take it.")})
        return attrs


class Action(Shape):
    version = Integer(min_value=0, help_text="The version that the caller last saw.")


_FACE = {"type": "integer", "minimum": 1, "maximum": 6}


@extend_schema_field({"oneOf": [_FACE, {"type": "array", "items": _FACE, "minItems": 2, "maxItems": 2}]})
class Faces(Integer):
    """One die, or a list of two."""

    def run_validation(self, data: Any = serializers.empty) -> Any:
        one = super().run_validation
        return tuple(map(one, data)) if isinstance(data, list) and len(data) == 2 else one(data)


class Roll(Action):
    auto_move = Boolean(default=False, help_text="Play the roll at once if it is no real choice.")
    die = Faces(
        min_value=1,
        max_value=6,
        required=False,
        help_text="Local games only, which need it: one die, or a list of two.",
    )


class Move(Action):
    token = Integer(min_value=0, max_value=3)
    die = Integer(min_value=1, max_value=6, required=False, help_text="By default the game's `die`.")
