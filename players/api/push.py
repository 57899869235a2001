"""The calls with which a browser takes alerts, and stops."""

from django.middleware.csrf import get_token
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import tokens
from accounts.alerts import devices, endpoints, keys, offers
from core import limits
from core.refusals import NotSignedIn
from core.strict_json import Text
from games.api.contract import answers, body, caller
from games.api.serializers import Shape


class PushKeys(Shape):
    p256dh = Text(max_length=100)
    auth = Text(max_length=100)


class PushEndpoint(Shape):
    endpoint = Text(max_length=endpoints.LONGEST)


class PushSubscription(PushEndpoint):
    keys = PushKeys()


class PushState(Shape):
    public_key = serializers.CharField(help_text="The `applicationServerKey` to subscribe with.")
    endpoints = serializers.ListField(
        child=serializers.CharField(), help_text="Those that were given with this session or token."
    )


@extend_schema(
    methods=["GET"],
    description="The site's key, and your subscriptions.",
    responses=answers({200: PushState}),
)
@extend_schema(
    methods=["POST"],
    description="Send alerts to a browser's `PushSubscription`, until this session or token ends. "
    f"Your newest {devices.MOST} are kept.",
    request=PushSubscription,
    responses=answers({201: PushState}),
)
@extend_schema(
    methods=["DELETE"],
    description='Stop alerts to one of your subscriptions. The body is `{"endpoint"}`.',
    responses=answers({204: None}),
)
@api_view(["GET", "POST", "DELETE"])
def push(request: Request) -> Response:
    known_as = _known_as(request)
    if request.method == "DELETE":
        devices.remove(known_as.user, body(request, PushEndpoint)["endpoint"])
        return Response(status=204)
    if request.method == "POST":
        limits.check("alert settings", request)
        sent = body(request, PushSubscription)
        devices.add(known_as, sent["endpoint"], **sent["keys"])
        if known_as.session_key:
            offers.accept(request)
    given = devices.of(known_as).order_by("pk").values_list("endpoint", flat=True)
    headers = {"Cache-Control": "no-store"}
    if known_as.session_key:
        # For the service worker, which cannot read the cookie.
        headers["X-CSRFToken"] = get_token(request)
    state = {"public_key": keys.of_site().public, "endpoints": list(given)}
    return Response(state, 201 if request.method == "POST" else 200, headers=headers)


def _known_as(request: Request) -> devices.Caller:
    if request.auth is None:
        return devices.Caller(caller(request), session_key=request.session.session_key or "")
    if token := tokens.find(str(request.auth)):
        return devices.Caller(caller(request), token=token)
    raise NotSignedIn(_("That token is unknown, or has been revoked."))
