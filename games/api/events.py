from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.permissions import AllowAny
from rest_framework.renderers import BaseRenderer, JSONRenderer
from rest_framework.request import Request
from rest_framework.views import APIView

from core import limits
from games.services.loading import load_for
from live.parts import Shown
from live.views import admit


class _AcceptAnything(DefaultContentNegotiation):
    def select_renderer(self, *args: object, **kwargs: object) -> tuple[BaseRenderer, str]:
        return JSONRenderer(), JSONRenderer.media_type


@extend_schema(exclude=True)
class FirstEvent(APIView):
    """The checks and the first event of a game's stream. `ludo_site.server.live` then holds it open."""

    permission_classes = [AllowAny]
    content_negotiation_class = _AcceptAnything

    def get(self, request: Request, game_id: str) -> HttpResponse:
        limits.check("streams", request)
        version = str(load_for(game_id, request.user).game.version)
        admit(request, {Shown("version", (game_id,)): version})
        headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
        return HttpResponse(f"data: {version}\n\n", content_type="text/event-stream", headers=headers)
