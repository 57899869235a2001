"""The home page, and the pages that only inform."""

from datetime import date

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from games.presentation.view import LEVEL_NAMES
from games.services import history
from games.views import unfinished

RULES_CHANGED = date(2026, 12, 26)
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


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "rules.html", {"changed": RULES_CHANGED})


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    context = {"operator": settings.LUDO_OPERATOR_NAME, "contact": settings.LUDO_OPERATOR_CONTACT}
    return render(request, "about.html", context | {"source": settings.LUDO_SOURCE_URL})


@require_safe
def fair_dice(request: HttpRequest) -> HttpResponse:
    return render(request, "fair_dice.html", {"source": settings.LUDO_SOURCE_URL})


def nothing(request: HttpRequest, **path: str) -> HttpResponse:
    raise Http404
