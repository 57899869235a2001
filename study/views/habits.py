"""The habits on a player's own profile, while their latest games are being reviewed."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from core import limits
from core.refusals import NotSignedIn
from study.presentation.habits import Habits
from study.services import habits


@require_safe
@never_cache
def fragment(request: HttpRequest) -> HttpResponse:
    """Queues the next reviews. It is 204 until more are ready than the page says that it has `seen`."""
    if not request.user.is_authenticated:
        raise NotSignedIn(_("You have been signed out. Please try again."))
    found = Habits(request.user)
    habits.ask_for_reviews(found.latest, lambda: limits.check("reviews", request))
    if found.is_waiting and request.GET.get("seen") == str(found.reviewed):
        return HttpResponse(status=204)
    return render(request, "study/_habits.html", {"habits": found})
