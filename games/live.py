"""The live parts of games: the board, its version for bots, the call to it, and the turns in slow games."""

from dataclasses import replace

from django.template.loader import render_to_string

from accounts import presence
from accounts.models import User
from games.presentation import words
from games.services import history, in_play, slow_turns
from games.services.loading import LoadedGame, load, load_many
from games.viewing import view_of
from games.views.fragment import fragment
from live.pages import VISITOR, Page
from live.parts import Drawing, once, part

TURNS_SHOWN = 2
# How often the time that is left in a slow game is worked out again.
TIME_LEFT_SECONDS = 60


@part("board", "game:{0}", is_urgent=True)
@part("watched", "game:{0}")
def board(page: Page, stamp: str, game_id: str, changed: LoadedGame | None = None) -> Drawing:
    """The stamp is a version. After a gap the site may have been restored, so the page then adds `?`."""
    loaded = _loaded(page, stamp, game_id, changed)
    version = str(loaded.game.version)
    gets_alerts = loaded.game.is_slow and page.viewer.pk in loaded.waits_for
    places = (slow_turns.board(game_id),) if gets_alerts else ()
    if stamp == version:
        return Drawing(places=places)
    # All who watch a running game see the same. An end screen may offer each of them something else.
    is_personal = loaded.game.ending or loaded.seats_of(page.viewer)
    seen_by = page if is_personal else replace(page, viewer=VISITOR, state="looking")
    since = int(stamp[:9].removesuffix("?")) if stamp.removesuffix("?").isdecimal() else loaded.game.version
    html = once(_fragment, seen_by, loaded, None if loaded is changed else since)
    return Drawing(html, version, places=places)


@part("version", "game:{0}", is_urgent=True)
def version(page: Page, stamp: str, game_id: str, changed: LoadedGame | None = None) -> Drawing:
    return Drawing("", str(_loaded(page, stamp, game_id, changed).game.version))


@part("call", "user:{user}", is_urgent=True)
def call(page: Page, stamp: str, own_game: str = "") -> Drawing:
    """Being on every page, it keeps its viewer on the site. `own_game` is the game that the page shows."""
    game = in_play.game_to_call_to(page.viewer)
    return Drawing(
        render_to_string("games/_call.html", {"game": game}) if game and game.id != own_game else "",
        places=(presence.SITE,) if page.state == "looking" and page.viewer.pk else (),
    )


@part("turns", "turns:{user}")
def turns(page: Page, stamp: str) -> Drawing:
    """The slow games that wait for the viewer."""
    if not (game_ids := _slow_turns(page)):
        return Drawing("")
    views = [view_of(loaded, page.viewer) for loaded in load_many(game_ids[:TURNS_SHOWN])]
    context = {"count": len(game_ids), "games": [(view, words.time_left(view)) for view in views]}
    return Drawing(render_to_string("games/_turns.html", context), again_in=TIME_LEFT_SECONDS)


@part("waiting", "game:{0}", "turns:{user}")
def waiting(page: Page, stamp: str, game_id: str, changed: LoadedGame | None = None) -> Drawing:
    """Beside a slow game's board: how long is left, and the way to the next game that waits."""
    view, game_ids = view_of(once(load, game_id), page.viewer), _slow_turns(page)
    context = {
        "time_left": words.time_left(view),
        "count": len(game_ids),
        "next_game": game_ids[0] if game_ids and view.you and game_id not in game_ids else None,
    }
    again_in = TIME_LEFT_SECONDS if view.deadline else None
    return Drawing(render_to_string("games/_waiting.html", context), again_in=again_in)


def _slow_turns(page: Page) -> list[str]:
    return history.slow_turns(page.viewer) if isinstance(page.viewer, User) else []


def _loaded(page: Page, stamp: str, game_id: str, changed: LoadedGame | None) -> LoadedGame:
    """Notices can overtake each other, so a change is used only if it is the next one for this page."""
    loaded = changed if changed and stamp == str(changed.game.version - 1) else once(load, game_id)
    loaded.check_open_to(page.viewer)
    return loaded


def _fragment(page: Page, loaded: LoadedGame, since: int | None) -> str:
    """With the steps after the version `since`, or else those of its last change."""
    steps = loaded.new_steps if since is None else once(loaded.steps_since, since)
    return fragment(page.request(), loaded, steps)
