"""The calls that report and block the person in a seat."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import blocks
from chat import texts
from core import limits
from core.refusals import NotFound
from core.strict_json import Choice, Integer, Text
from games.api.contract import answers, body, caller
from games.api.serializers import MOST_SEATS, Shape
from players.models import Source
from players.services import reporting, targets

NEWEST_REPORTS = 100
PRIVATE = {"Cache-Control": "no-store"}


class SeatInGame(Shape):
    game = Text(max_length=40)
    seat = Integer(min_value=0, max_value=MOST_SEATS - 1, help_text="An index into the game's seats.")


class NewReport(SeatInGame):
    reason = Choice([each.value for each in targets.REASONS[Source.GAME]])
    text = Text(
        required=False, allow_blank=True, allow_null=True, help_text=f"Up to {texts.LONGEST} characters."
    )


class Report(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()
    reason = serializers.CharField()
    created_at = serializers.DateTimeField()
    handled_at = serializers.DateTimeField(source="group.closed_at", allow_null=True)


class Reports(Shape):
    results = Report(many=True)


class Block(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField(help_text="What they were called when they were blocked.")


class Blocks(Shape):
    results = Block(many=True)


@extend_schema(
    methods=["GET"], description=f"Your newest {NEWEST_REPORTS} reports.", responses=answers({200: Reports})
)
@extend_schema(
    methods=["POST"],
    description="Report the person in a seat to the moderators. The same report again adds no other.",
    request=NewReport,
    responses=answers({201: Report}, 404),
)
@api_view(["GET", "POST"])
def reports(request: Request) -> Response:
    if request.method != "POST":
        newest = reporting.made_by(caller(request))[:NEWEST_REPORTS]
        return Response(Reports({"results": newest}).data, headers=PRIVATE)
    sent = body(request, NewReport)
    limits.check_reports(request)
    made = reporting.make(caller(request), _target(request, sent), sent["reason"], sent.get("text") or "")
    return Response(Report(made).data, 201)


@extend_schema(
    methods=["GET"], description="The people whom you have blocked.", responses=answers({200: Blocks})
)
@extend_schema(
    methods=["POST"],
    description="Block the person in a seat. They are not told. Doing it again gives the same block.",
    request=SeatInGame,
    responses=answers({201: Block}, 404, 409),
)
@api_view(["GET", "POST"])
def own_blocks(request: Request) -> Response:
    if request.method != "POST":
        return Response(Blocks({"results": caller(request).blocks.order_by("-id")}).data, headers=PRIVATE)
    sent = body(request, SeatInGame)
    limits.check("blocks", request)
    target = _target(request, sent)
    return Response(Block(blocks.add(caller(request), target.player, target.name)).data, 201)


@extend_schema(responses=answers({204: None}, 404))
@api_view(["DELETE"])
def block(request: Request, block_id: int) -> Response:
    """Undo one of your blocks."""
    limits.check("blocks", request)
    if not blocks.remove(caller(request), block_id):
        raise NotFound(_("You have no such block."))
    return Response(status=204)


def _target(request: Request, sent: dict[str, Any]) -> targets.Target:
    return targets.in_game(caller(request), sent["game"], sent["seat"])
