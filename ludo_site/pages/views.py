"""The home page, and what any page may say of the site."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.forms import CustomGameForm
from games.presentation.levels import LOOKS, face_of
from games.presentation.view import GameView
from games.views import level_choice, starting, unfinished
from lobby.presentation import own_tables
from tournaments.services.entries import own_tournaments

GAMES_SHOWN = 3
TOURNAMENTS_SHOWN = 3


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    progress, level = level_choice.offer(request)
    usual = starting.usual_form(request, CustomGameForm, {"level": level})
    usual.is_valid()
    games = unfinished.listing(request, GAMES_SHOWN)
    context = {
        "page": games["page"],
        "entries": _entries(request, games["unfinished"]),
        "ladder": progress,
        "usual": usual,
        "opponent": {"name": LOOKS[level].name, "face": face_of(level)},
    }
    return render(request, "home.html", context)


def _entries(request: HttpRequest, games: list[tuple[GameView, str, str]]) -> list[SafeString]:
    """The markup of each game, table and tournament that the visitor can go back to."""
    tournaments = own_tournaments(request.user, only_unfinished=True)[:TOURNAMENTS_SHOWN]
    entries = [
        render_to_string("games/_unfinished.html", {"view": view, "prompt": prompt, "progress": progress})
        for view, prompt, progress in games
    ]
    entries += [
        render_to_string("lobby/_own_table.html", {"seating": each}) for each in own_tables(request.user)
    ]
    return entries + [render_to_string("tournaments/_own.html", {"own": [each]}) for each in tournaments]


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
