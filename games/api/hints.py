"""The call for a hint, and its shape."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from core import limits
from core.priorities import ANALYSIS, priority
from core.refusals import Refusal
from games import explaining
from games.api.contract import answers, body
from games.api.games import shown, with_game
from games.api.serializers import Action, Game, LegalMove, Shape
from games.computers.reasons import reason
from games.services import actions
from games.viewing import view_of


class Hint(Shape):
    moves = LegalMove(many=True, help_text="How the master would play the dice that are left, in order.")
    kind = serializers.CharField(
        allow_null=True, help_text="The mistake that the most tempting other way is. Null if there is none."
    )
    reason = serializers.CharField(help_text="The moves and why, for a player to read.")
    game = Game(help_text="With its new version.")


@priority(ANALYSIS)
@extend_schema(request=Action, responses=answers({200: Hint}, 404, 409))
@api_view(["POST"])
def hint(request: Request, game_id: str) -> Response:
    """The master's move for the waiting roll, in a game that has Undo. It marks the game as assisted."""
    version = body(request, Action)["version"]
    limits.check("actions", request)
    limits.check("analysis", request)
    try:
        loaded, found = actions.hint(game_id, request.user, version)
    except Refusal as refusal:
        raise with_game(refusal, request, game_id) from None
    return Response(
        {
            "moves": [
                {"die": step.die, "token": step.token} for step in found.best if step.token is not None
            ],
            "kind": reason(found.tempting, found.best).kind if found.tempting else None,
            "reason": explaining.hint_text(found, view_of(loaded, request.user).names),
            "game": shown(request, loaded),
        }
    )
