from django.urls import include, path, re_path, register_converter
from django.urls.converters import StringConverter

from core.priorities import GAME, priority
from games.api import games as api
from games.api.events import FirstEvent
from games.api.hints import hint
from games.forms import CustomGameForm, LocalGameForm
from games.views import playing, starting, unfinished


class GameId(StringConverter):
    regex = "[a-z0-9]{12}"


register_converter(GameId, "game")

pages = [
    path("", playing.game, name="game"),
    re_path(r"^(?P<action>roll|move|undo|go|resign|cover|back)/$", playing.act, name="game_action"),
    path("hint/", playing.hint, name="game_hint"),
    path("events/", priority(GAME)(FirstEvent.as_view()), name="game_events"),
    path("words/", playing.in_words),
    path("react/", playing.react, name="game_react"),
    path("drop/", unfinished.drop, name="game_drop"),
    path("record/", playing.download, name="game_record"),
]
calls = [
    path("", api.game),
    *(path(f"{name}/", view) for name, view in api.ACTIONS.items()),
    path("hint/", hint),
    path("record/", api.record),
]
urlpatterns = [
    path("games/<game:game_id>/", include(pages)),
    path("api/v1/games/<game:game_id>/", include(calls)),
    path("api/v1/games/", api.games),
    path("api/v1/presets/", api.presets),
    path("api/v1/levels/", api.levels),
    path("api/v1/bot/", api.declare_bot),
    path("api/v1/guests/", api.new_guest),
    path("games/", unfinished.page, name="unfinished"),
    path("games/new/", starting.new_game, name="new_game"),
    path("play/", starting.set_up, {"kind": CustomGameForm}, name="new_custom_game"),
    path("local/", starting.set_up, {"kind": LocalGameForm}, name="new_local_game"),
]
