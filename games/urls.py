from django.urls import include, path, re_path, register_converter
from django.urls.converters import StringConverter

from games.api import games as api
from games.api import queue as queue_api
from games.api.events import FirstEvent
from games.views import invitations, playing, queue, ratings, rematch, reviewing, starting


class GameId(StringConverter):
    regex = "[a-z0-9]{12}"


register_converter(GameId, "game")

game_pages = [
    path("", playing.game, name="game"),
    path("table/", playing.fragment, name="game_table"),
    re_path(r"^(?P<action>roll|move|undo|go|hint|resign)/$", playing.act, name="game_action"),
    path("events/", FirstEvent.as_view(), name="game_events"),
    path("words/", playing.in_words, name="game_words"),
    path("react/", playing.react, name="game_react"),
    path("review/", reviewing.review, name="game_review"),
    path("review/analysis/", reviewing.analysis, name="game_analysis"),
    path("record/", reviewing.download, name="game_record"),
    path("rematch/", rematch.fragment, name="rematch"),
    re_path(r"^rematch/(?P<action>agree|refuse)/$", rematch.act, name="rematch_action"),
]
invitation_pages = [
    path("", invitations.page, name="invitation"),
    path("poll/", invitations.poll, name="invitation_poll"),
    path("away/", invitations.away, name="invitation_away"),
    path("withdraw/", invitations.withdraw, name="invitation_withdraw"),
    path("qr.svg", invitations.qr_code, name="invitation_qr"),
]
game_calls = [
    path("", api.game),
    path("roll/", api.roll),
    path("move/", api.move),
    path("undo/", api.undo),
    path("go/", api.go),
    path("resign/", api.resign),
    path("record/", api.record),
    path("review/", api.review),
]
urlpatterns = [
    path("games/<game:game_id>/", include(game_pages)),
    path("api/v1/games/<game:game_id>/", include(game_calls)),
    path("api/v1/games/", api.games),
    path("api/v1/guests/", api.new_guest),
    path("games/new/", starting.new_game, name="new_game"),
    path("local/", starting.new_local_game, name="new_local_game"),
    path("queue/", queue.page, name="queue"),
    path("queue/poll/", queue.poll, name="queue_poll"),
    re_path(r"^queue/(?P<action>wait|computer|away|leave)/$", queue.act, name="queue_action"),
    path("invite/", invitations.create, name="new_invitation"),
    path("invite/<slug:code>/", include(invitation_pages)),
    path("ratings/", ratings.top_players, name="ratings"),
    path("api/v1/queue/", queue_api.queue),
]
