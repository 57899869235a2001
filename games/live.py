"""The live parts of a game: its board, its version for bots, and the call to it on every other page."""

from dataclasses import replace

from django.contrib.auth.models import AnonymousUser
from django.template.loader import render_to_string

from games.models import Step
from games.services import in_play
from games.services.loading import LoadedGame, load
from games.views.fragment import fragment
from live.pages import Page
from live.parts import Drawing, once, part

_WATCHER = AnonymousUser()


@part("board", "game:{0}", is_urgent=True)
@part("watched", "game:{0}")
def board(page: Page, stamp: str, game_id: str) -> Drawing:
    """The stamp is a version. After a gap the site may have been restored, so the page then adds `?`."""
    loaded = _loaded(page, game_id)
    version = str(loaded.game.version)
    if stamp == version:
        return Drawing()
    since = stamp.removesuffix("?")
    # All who watch a running game see the same. An end screen may offer each of them something else.
    is_personal = loaded.game.ending or loaded.seats_of(page.viewer)
    seen_by = page if is_personal else replace(page, viewer=_WATCHER, state="looking")
    return Drawing(once(_fragment, seen_by, game_id, since if since.isdecimal() else version), version)


@part("version", "game:{0}", is_urgent=True)
def version(page: Page, stamp: str, game_id: str) -> Drawing:
    return Drawing("", str(_loaded(page, game_id).game.version))


@part("call", "user:{user}", is_urgent=True)
def call(page: Page, stamp: str, own_game: str = "") -> Drawing:
    """`own_game` is the game that the page shows."""
    game = in_play.game_to_call_to(page.viewer)
    return Drawing(
        render_to_string("games/_call.html", {"game": game}) if game and game.id != own_game else ""
    )


def _loaded(page: Page, game_id: str) -> LoadedGame:
    loaded = once(load, game_id)
    loaded.check_open_to(page.viewer)
    return loaded


def _fragment(page: Page, game_id: str, since: str) -> str:
    return fragment(page.request(), once(load, game_id), once(_steps, game_id, since))


def _steps(game_id: str, since: str) -> list[Step]:
    return once(load, game_id).steps_since(int(since[:9]))
