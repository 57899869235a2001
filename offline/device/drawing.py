"""A game on a device as its pages show it, by the site's own templates."""

from dataclasses import replace
from typing import Any

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.models import User
from games.colours import COLOURS
from games.models import Step
from games.presentation import text_view, words
from games.presentation.end_screen import EndScreen
from games.presentation.scene import Scene
from games.presentation.view import GameView
from games.viewing import LOG_LINES, page_round, story_in, view_of
from offline.device.game import DeviceGame


def page(loaded: DeviceGame, user: User) -> str:
    board = _board(loaded, user, loaded.log[-LOG_LINES:])
    return render_to_string("games/game.html", page_round(board, user))


def table(loaded: DeviceGame, user: User, since: int, notice: str = "") -> str:
    return render_to_string("games/_table.html", _board(loaded, user, loaded.steps_since(since), notice))


def in_words(loaded: DeviceGame, user: User) -> str:
    return render_to_string("games/_in_words.html", {"seats": text_view.describe(_view(loaded, user))})


def entry(loaded: DeviceGame, user: User) -> dict[str, Any]:
    """For the list of games, which is shown without starting Python, and so in any language."""
    lines = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            view = _view(loaded, user)
            name = " · ".join(filter(None, [view.mode_name, view.level_name]))
            lines[language] = [name, words.prompt(view), words.progress(view)]
    return {"colours": [seat.colour for seat in loaded.seats], "lines": lines}


def _board(loaded: DeviceGame, user: User, steps: list[Step], notice: str = "") -> dict[str, Any]:
    view = _view(loaded, user)
    end = EndScreen(view, story_in(view.state.rules, loaded.log)) if view.ending else None
    return {"view": view, "scene": Scene(view, steps, notice=notice), "end": end, "on_device": True}


def _view(loaded: DeviceGame, user: User) -> GameView:
    # A device knows nobody's name, so the player goes by their colour.
    user.username = str(COLOURS[loaded.seats[loaded.seats_of(user)[0]].colour])
    view = view_of(loaded, user)
    origin = replace(view.origin, resign_question=_("Resign this game? It counts for nothing."))
    return replace(view, origin=origin, dice=None)
