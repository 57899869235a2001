"""`/healthz`: 200 if the database can be read and written."""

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
