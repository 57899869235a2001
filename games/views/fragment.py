"""The board as a fragment, for an action's answer and for a live connection."""

from collections.abc import Iterable

from django.http import HttpRequest
from django.template.loader import render_to_string

from games.models import Step
from games.presentation.scene import Advice
from games.services.loading import LoadedGame
from games.viewing import board_of


def fragment(
    request: HttpRequest,
    loaded: LoadedGame,
    steps: Iterable[Step],
    hint: Advice | None = None,
    notice: str = "",
) -> str:
    context = board_of(loaded, request.user, steps, hint, notice)
    # Only the end screen needs the request, and leaving it out skips the context processors.
    return render_to_string("games/_table.html", context, request if loaded.game.ending else None)
