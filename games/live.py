"""The live parts of a game: its board, its version for bots, and the call to it on every other page."""

from dataclasses import replace

from django.template.loader import render_to_string

from games.services import in_play
from games.services.loading import LoadedGame, load
from games.views.fragment import fragment
from live.pages import VISITOR, Page
from live.parts import Drawing, once, part


@part("board", "game:{0}", is_urgent=True)
@part("watched", "game:{0}")
def board(page: Page, stamp: str, game_id: str, changed: LoadedGame | None = None) -> Drawing:
    """The stamp is a version. After a gap the site may have been restored, so the page then adds `?`."""
    loaded = _loaded(page, stamp, game_id, changed)
    version = str(loaded.game.version)
    if stamp == version:
        return Drawing()
    # All who watch a running game see the same. An end screen may offer each of them something else.
    is_personal = loaded.game.ending or loaded.seats_of(page.viewer)
    seen_by = page if is_personal else replace(page, viewer=VISITOR, state="looking")
    since = int(stamp[:9].removesuffix("?")) if stamp.removesuffix("?").isdecimal() else loaded.game.version
    return Drawing(once(_fragment, seen_by, loaded, None if loaded is changed else since), version)


@part("version", "game:{0}", is_urgent=True)
def version(page: Page, stamp: str, game_id: str, changed: LoadedGame | None = None) -> Drawing:
    return Drawing("", str(_loaded(page, stamp, game_id, changed).game.version))


@part("call", "user:{user}", is_urgent=True)
def call(page: Page, stamp: str, own_game: str = "") -> Drawing:
    """`own_game` is the game that the page shows."""
    game = in_play.game_to_call_to(page.viewer)
    return Drawing(
        render_to_string("games/_call.html", {"game": game}) if game and game.id != own_game else ""
    )


def _loaded(page: Page, stamp: str, game_id: str, changed: LoadedGame | None) -> LoadedGame:
    """Notices can overtake each other, so a change is used only if it is the next one for this page."""
    loaded = changed if changed and stamp == str(changed.game.version - 1) else once(load, game_id)
    loaded.check_open_to(page.viewer)
    return loaded


def _fragment(page: Page, loaded: LoadedGame, since: int | None) -> str:
    """With the steps after the version `since`, or else those of its last change."""
    steps = loaded.new_steps if since is None else once(loaded.steps_since, since)
    return fragment(page.request(), loaded, steps)
