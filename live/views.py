"""`/live/`, where a page opens its connection, or asks for its parts while it has none."""

from typing import NamedTuple
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from pydantic import ValidationError

from accounts import presence
from core import limits
from core.priorities import OPENING, priority
from core.refusals import Forbidden, Malformed
from live import identity, parts
from live.pages import Page, Report
from live.parts import Shown


class Admitted(NamedTuple):
    page: Page
    # The parts that the server follows for it unasked, with their stamps.
    parts: dict[Shown, str]


def admit(request: HttpRequest, unasked: dict[Shown, str]) -> None:
    """Let the server hold this request's connection open, once it is answered."""
    request.META.get("asgi.scope", {})["admitted"] = Admitted(Page.of(request), unasked)


@priority(OPENING)
@require_http_methods(["GET", "POST"])
@never_cache
def live(request: HttpRequest) -> HttpResponse:
    # Another site's page may open a WebSocket too, and that needs no CSRF token.
    origin = request.headers.get("Origin")
    if origin and urlsplit(origin).netloc != request.get_host():
        raise Forbidden(_("That page is not open to you."))
    limits.check("streams", request)
    if request.method == "POST":
        return _answer_report(request)
    key = request.session.session_key if request.user.is_authenticated else None
    admit(request, {identity.of_session(key): ""} if key else {})
    return HttpResponse(status=204)


def _answer_report(request: HttpRequest) -> HttpResponse:
    """A line for each message that a connection would send."""
    try:
        report = Report.model_validate_json(request.POST.get("report", ""))
    except ValidationError:
        raise Malformed(_("The site could not understand that request.")) from None
    page, messages = Page.of(request, report.state), []
    # A hidden tab goes on asking, and must not undo what another tab says.
    by = "" if page.state == "leaving" else slugify(request.POST.get("page", ""))[:8]
    for token, stamp in report.parts.items():
        shown = Shown.from_token(token)
        with parts.sharing({}):
            drawing = shown.draw(page, stamp)
        messages.append(shown.news(drawing, stamp))
        for place in drawing.places:
            assert page.viewer.pk
            (presence.attend if page.counts_at(place) else presence.leave)(page.viewer.pk, place, by)
    return HttpResponse("\n".join(filter(None, messages)), content_type="application/jsonl")
