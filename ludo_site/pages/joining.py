"""The one box that finds a table, a tournament or a room by its code."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from core import limits
from core.codes import codes_in
from core.refusals import NotFound
from games.services.loading import Viewer
from lobby.services import seating
from rooms.services import access
from tournaments.services import changes

MOST_CODES_TRIED = 8


@require_safe
@never_cache
def find(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "")
    for code in codes_in(typed)[:MOST_CODES_TRIED]:
        # Each counts, so that a text full of guesses gains nothing.
        limits.check("queue", request)
        if address := _address_of(code, request.user):
            return redirect(address)
    return render(request, "lobby/find.html", {"typed": typed}, status=404 if typed else 200)


def _address_of(code: str, viewer: Viewer) -> str | None:
    with suppress(NotFound):
        return seating.read(code).table.get_absolute_url()
    with suppress(NotFound):
        return changes.find(code).get_absolute_url()
    with suppress(NotFound):
        return access.find(code, viewer)[0].get_absolute_url()
    return None
