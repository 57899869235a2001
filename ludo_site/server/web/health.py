"""`/healthz`: 200 if the database can be read and written."""

from collections.abc import Callable

from django.db import Error
from django.http import HttpRequest, HttpResponse

from core.priorities import HEALTH, priority
from games.models import Uptime
from ludo_site import errors
from ludo_site.server.web import heartbeat


@priority(HEALTH)
def healthz(request: HttpRequest) -> HttpResponse:
    headers = {"Content-Type": "text/plain", "Cache-Control": "no-store"}
    try:
        Uptime.objects.exists()
        # The heartbeat is the test of writing, so that a probe costs a write only while that is failing.
        if heartbeat.failing.is_set():
            heartbeat.beat()
    except Error:
        headers["Retry-After"] = str(errors.RETRY_SECONDS)
        return HttpResponse("The database cannot be used. Try again shortly.\n", status=503, headers=headers)
    return HttpResponse("ok\n", headers=headers)


def any_host(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """A probe calls a process by its own address, over plain HTTP, so it skips those two checks."""

    def middleware(request: HttpRequest) -> HttpResponse:
        return healthz(request) if request.path == "/healthz" else get_response(request)

    return middleware
