"""The home page, and what any page may say of the site."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.views import level_choice, unfinished

GAMES_SHOWN = 3


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    progress, level = level_choice.offer(request)
    context = {**unfinished.listing(request, GAMES_SHOWN), "ladder": progress, "usual_level": level}
    return render(request, "home.html", context)


def about_the_site(request: HttpRequest) -> dict[str, object]:
    """A context processor: what the operator has set, for the pages that say it."""
    return {
        "operator": settings.LUDO_OPERATOR_NAME,
        "contact": settings.LUDO_OPERATOR_CONTACT,
        "source": settings.LUDO_SOURCE_URL,
        "has_mail": settings.LUDO_SENDS_MAIL,
    }


def nothing(request: HttpRequest, **path: str) -> HttpResponse:
    raise Http404
