"""The home page, and what any page may say of the site."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from games.presentation.view import LEVEL_NAMES
from games.services import history
from games.views import unfinished

GAMES_SHOWN = 3


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    user = request.user if isinstance(request.user, User) else None
    context = {
        **unfinished.listing(request, GAMES_SHOWN),
        "levels": LEVEL_NAMES,
        "usual_level": (user and history.last_level(user)) or "standard",
    }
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
