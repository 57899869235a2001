"""What the slots on other pages need: the home page, an end screen, and the call to a game."""

from typing import Any

from django import template

from games.presentation.view import GameView
from games.services.loading import Viewer
from games.typed_names import TITLE_LENGTH
from tournaments.models import Stopped, Tournament
from tournaments.presentation import parts
from tournaments.presentation.listing import own_tournaments
from tournaments.services import entries, hosting, matches, rounds

register = template.Library()
register.simple_tag(own_tournaments)


@register.inclusion_tag("tournaments/_way_on.html")
def way_on(view: GameView, viewer: Viewer) -> dict[str, Any]:
    """For the end screen of a tournament's game."""
    tournament = Tournament.objects.filter(matches__game=view.id).exclude(stopped=Stopped.CLOSED).first()
    return parts.of_end_screen(tournament, viewer) if tournament else {}


@register.simple_tag
def tournament_call(viewer: Viewer) -> dict[str, object]:
    may_come = entries.may_soon_be_seated(viewer)
    return {"may_come": may_come, "game": may_come and entries.game_to_play(viewer)}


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
