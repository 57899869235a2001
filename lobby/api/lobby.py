"""The call for the lobby."""

from collections import Counter

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from core import limits
from games.api.contract import answers
from games.api.serializers import Shape
from lobby.models import Preset
from lobby.services import listing


class Waiting(Shape):
    preset = serializers.ChoiceField(Preset.values)
    people = serializers.IntegerField()


class Lobby(Shape):
    online = serializers.IntegerField(help_text="Guests and accounts who are on the site. Bots do not count.")
    waiting = Waiting(many=True, help_text="A preset for which nobody waits is left out.")
    tables = serializers.ListField(child=serializers.CharField(), help_text="Public, with a free seat.")
    tournaments = serializers.ListField(child=serializers.CharField(), help_text="Public, and not over.")
    games = serializers.ListField(child=serializers.CharField(), help_text="Live games between strangers.")


@extend_schema(responses=answers({200: Lobby}))
@api_view(["GET"])
@permission_classes([AllowAny])
def lobby(request: Request) -> Response:
    """Who is here, and what anyone can join or watch."""
    limits.check("lobby", request)
    whole = listing.read()
    seen = whole.without(whole.hidden_from(request.user.pk))
    waiting = Counter(ticket.preset for ticket in seen.waiting)
    answer = {
        "online": len(seen.here),
        "waiting": [{"preset": each, "people": waiting[each]} for each in Preset.values if waiting[each]],
        "tables": [each.table.code for each in seen.tables],
        "tournaments": [each.code for each in seen.tournaments],
        "games": [each.game.id for each in seen.games],
    }
    return Response(answer, headers={"Cache-Control": "no-store"})
