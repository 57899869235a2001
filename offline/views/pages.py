"""The page of offline play, and its form for a record."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import guests
from core import limits
from core.priorities import ANALYSIS, priority
from core.refusals import Malformed
from offline.download import pages, release
from offline.forms import RecordForm
from offline.services import records


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    return _page(request)


@require_safe
def not_downloaded(request: HttpRequest) -> HttpResponse:
    """Where the download is there, the service worker answers these addresses."""
    return redirect("offline")


@priority(ANALYSIS)
@require_POST
def send_record(request: HttpRequest) -> HttpResponse:
    """A script gets the review's address, and a browser is sent there."""
    is_script = "HX-Request" in request.headers
    limits.check("new games", request)
    try:
        sent = RecordForm(request.POST, request.FILES).read()
        loaded, _is_new = records.store(guests.player(request), **sent)
    except Malformed as refusal:
        if is_script:
            raise
        return _page(request, refusal.detail)
    review = reverse("game_review", args=[loaded.game.id])
    return HttpResponse(review, content_type="text/plain") if is_script else redirect(review)


def _page(request: HttpRequest, fault: str = "") -> HttpResponse:
    context = pages.VALUES | {
        "megabytes": release.current().size / 1e6,
        "fault": fault,
        "most_steps": limits.RECORD_STEPS,
        "most_extended_steps": limits.EXTENDED_RECORD_STEPS,
        "most_games": limits.RECORDS_A_DAY,
        "return_to": reverse("offline"),
    }
    return render(request, "offline/home.html", context, status=400 if fault else 200)
