"""Tags for a tournament's pages, and for its part of an end screen."""

from collections.abc import Hashable
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.translation import get_language

from games.presentation.view import GameView
from games.services.loading import Viewer
from games.typed_names import TITLE_LENGTH
from tournaments.models import Stopped, Tournament
from tournaments.services import entries, hosting, matches, rounds

register = template.Library()


@register.simple_tag
def shared(name: str, **values: Hashable) -> str:
    """Like `include ... only`, but rendered once for all who are shown the same values."""
    return _rendered(name, get_language(), **values)


@lru_cache(maxsize=4096)
def _rendered(name: str, language: str, **values: Hashable) -> str:
    return render_to_string(name, values)


@register.simple_tag
def tournament_of(view: GameView) -> Tournament | None:
    return Tournament.objects.filter(matches__game=view.id).exclude(stopped=Stopped.CLOSED).first()


@register.simple_tag
def is_entrant(tournament: Tournament, viewer: Viewer) -> bool:
    return viewer.pk is not None and tournament.entrants.filter(user=viewer.pk).exists()


@register.simple_tag
def tournament_figures() -> dict[str, object]:
    """For the texts that say how tournaments work."""
    return {
        "entrants": entries.MOST_ENTRANTS,
        "rounds": range(1, hosting.MOST_ROUNDS + 1),
        "title": TITLE_LENGTH,
        "pause": rounds.BREAK.seconds,
        "wait": matches.WAIT.seconds,
    }
