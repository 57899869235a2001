"""The calls for guests and games."""

from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import api_view, authentication_classes, permission_classes
from rest_framework.pagination import CursorPagination
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import bots, guests, tokens
from accounts.models import User
from core import limits
from core.priorities import GAME, priority
from core.refusals import Conflict, Malformed, NotFound, Refusal
from games.api import serializers
from games.api.contract import answers, body, caller, instance_of
from games.api.serializers import Action, Move, Roll
from games.computers.levels import RATINGS
from games.engine import record as records
from games.engine.house import PRESETS, usual_tokens
from games.models import Seat
from games.presentation.levels import name_of
from games.presentation.rule_sets import options_of_card
from games.services import actions, history, setups, starting
from games.services.loading import LoadedGame, load_for, load_many
from games.viewing import view_of


class NewestFirst(CursorPagination):
    ordering = "-id"
    page_size = 20


def shown(request: Request, loaded: LoadedGame) -> dict[str, object]:
    return instance_of(serializers.Game).to_representation(view_of(loaded, request.user))


@extend_schema(request=None, responses=answers({201: serializers.Guest}))
@api_view(["POST"])
@authentication_classes([])
@permission_classes([AllowAny])
def new_guest(request: Request) -> Response:
    """Make a guest, with a token to play as them."""
    guest = guests.create(request)
    return Response({"token": tokens.issue(guest, "guest"), "name": guest.username}, 201)


@extend_schema(request=None, responses=answers({204: None}))
@api_view(["POST"])
def declare_bot(request: Request) -> Response:
    """Declare the caller's account a bot, for good: labelled, unranked, unrated and out of the queues."""
    bots.declare(caller(request))
    return Response(status=204)


@extend_schema(
    methods=["GET"],
    operation_id="games_list",
    description="The caller's games, newest first.",
    parameters=[
        OpenApiParameter("cursor", str, description="As given in `next`."),
        OpenApiParameter("turn", str, enum=["mine"], description="Only the games that wait for the caller."),
    ],
    responses=answers({200: serializers.GamePage}, 404),
)
@extend_schema(
    methods=["POST"],
    description="Start a game against computers, or on one device. `custom` and `local` take rules.",
    request=serializers.NewGame,
    responses=answers({201: serializers.Game}),
)
@api_view(["GET", "POST"])
def games(request: Request) -> Response:
    user = caller(request)
    if request.method != "POST":
        pages = NewestFirst()
        try:
            seats = pages.paginate_queryset(_seats(user, request.query_params.get("turn")), request) or []
        except ValueError:
            raise NotFound(_("There is no such page.")) from None
        found = load_many([seat.game_id for seat in seats])
        return Response(
            {"results": [shown(request, loaded) for loaded in found], "next": pages.get_next_link()}
        )
    wanted = body(request, serializers.NewGame)
    limits.check("new games", request)
    return Response(shown(request, starting.start(_setup(user, wanted))), 201)


def _seats(user: User, turn: str | None) -> QuerySet[Seat]:
    if turn not in (None, "mine"):
        raise Malformed(_("It must be one of: %(values)s.") % {"values": "mine"}, field="turn")
    return history.waiting_for(user) if turn else history.seats(user)


def _setup(user: User, wanted: dict[str, Any]) -> setups.Setup:
    mode, level, seats = wanted["mode"], wanted["level"], wanted.get("seats", 2)
    if mode in setups.COMPUTER_MODES:
        return setups.against_computers(user, mode, level)
    rules, tokens = serializers.chosen_rules(wanted, seats, "duel" if mode == "local" else "classic")
    if mode == "custom":
        return setups.custom(user, rules, seats, tokens, level)
    return setups.local(
        user, rules, seats, tokens, wanted.get("names", ()), wanted.get("computers", ()), level
    )


@extend_schema(responses=answers({200: serializers.Presets}))
@api_view(["GET"])
@permission_classes([AllowAny])
def presets(request: Request) -> Response:
    """The named sets of house rules, each with all its options."""
    found = [{"name": name, "house": options_of_card(name), "tokens": usual_tokens(name)} for name in PRESETS]
    return Response({"results": found})


@extend_schema(responses=answers({200: serializers.Levels}))
@api_view(["GET"])
@permission_classes([AllowAny])
def levels(request: Request) -> Response:
    """The computers, weakest first."""
    found = [{"level": level, "name": name_of(level), "rating": rating} for level, rating in RATINGS.items()]
    return Response({"results": found})


@priority(GAME)
@extend_schema(responses=answers({200: serializers.Game}, 404))
@api_view(["GET"])
@permission_classes([AllowAny])
def game(request: Request, game_id: str) -> Response:
    """A game as it stands. Anyone may read it, unless it is still private."""
    return Response(shown(request, load_for(game_id, request.user)))


@extend_schema(responses=answers({200: serializers.Record}, 404))
@api_view(["GET"])
@permission_classes([AllowAny])
def record(request: Request, game_id: str) -> Response:
    """Every step that stands, in the format that `ludo-site verify` checks."""
    return Response(records.to_json(load_for(game_id, request.user).record()))


def _action(
    perform: Callable[..., LoadedGame], shape: type[serializers.Shape] | None, description: str
) -> Callable[..., Response]:
    """The call that hands a body of this shape to one of `actions`."""

    @priority(GAME)
    @extend_schema(
        description=description, request=shape, responses=answers({200: serializers.Game}, 404, 409)
    )
    @api_view(["POST"])
    def call(request: Request, game_id: str) -> Response:
        arguments = body(request, shape) if shape else {}
        limits.check("actions", request)
        try:
            return Response(shown(request, perform(game_id, request.user, **arguments)))
        except Refusal as refusal:
            raise with_game(refusal, request, game_id) from None

    return call


ACTIONS = {
    "roll": _action(actions.roll, Roll, "Roll the dice. Those with no legal move are passed at once."),
    "move": _action(actions.move, Move, "Play one of `moves`, or with no `die` one of the `movable` tokens."),
    "undo": _action(
        actions.undo, Action, "Take back your latest move and all that followed it. The same dice come again."
    ),
    "go": _action(
        actions.go, Action, "End the pause in which a computer waits for a take-back, so that it rolls now."
    ),
    "resign": _action(actions.resign, None, "Give up. In a local game, the seat in turn resigns."),
    "cover": _action(
        actions.cover,
        Action,
        "With no clock: after two minutes of waiting, let a computer play the seat in turn until it is back.",
    ),
    "back": _action(actions.come_back, None, "Take your seat back from the computer that is covering it."),
}


def with_game(refusal: Refusal, request: Request, game_id: str) -> Refusal:
    if isinstance(refusal, Conflict):
        refusal.extra["game"] = shown(request, load_for(game_id, request.user))
    return refusal
