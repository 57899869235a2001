"""The calls for the public queue."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from core import limits
from core.strict_json import Boolean, Choice
from games.api.contract import answers, body, caller
from games.api.serializers import Shape
from lobby.models import Preset
from lobby.services import queue as service


class Joining(Shape):
    keep_waiting = Boolean(required=False, help_text="Wait for a person, however long.")
    preset = Choice(Preset.values, default=Preset.DUEL.value, help_text="A duel, four-seat Blitz, or either.")


class Place(Shape):
    status = serializers.ChoiceField(["idle", "waiting", "matched"])
    game = serializers.CharField(allow_null=True, help_text="The game's id, once matched.")


@extend_schema(
    methods=["POST"],
    operation_id="queue_join",
    description="Join the queue. A caller whose clock is running is given that game. A bot gets a 403.",
    request=Joining,
    responses=answers({200: Place}),
)
@extend_schema(
    methods=["GET"],
    operation_id="queue_ask",
    description=(
        "Ask every second or two: a ticket that has been silent for 6 seconds matches nobody. "
        "The first call after 10 seconds of waiting gives the empty seats to computers."
    ),
    responses=answers({200: Place}),
)
@extend_schema(
    methods=["DELETE"],
    operation_id="queue_leave",
    description="Leave the queue. A game that had already begun goes on.",
    responses=answers({204: None}),
)
@api_view(["GET", "POST", "DELETE"])
def queue(request: Request) -> Response:
    user = caller(request)
    limits.check("queue", request)
    if request.method == "DELETE":
        service.leave(user)
        return Response(status=204)
    if request.method == "POST":
        wanted = body(request, Joining)
        limits.check("new games", request)
        ticket = service.join(user, wanted.get("keep_waiting"), wanted["preset"])
    else:
        ticket = service.ask(user)
    answer = {"status": ticket.status if ticket else "idle", "game": ticket and ticket.game_id}
    return Response(answer, headers={"Cache-Control": "no-store"})
