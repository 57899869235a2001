from django.urls import include, path, re_path
from django.views.decorators.http import require_safe
from django.views.generic import RedirectView

from chat import api as chat_api
from lobby.api import lobby as lobby_api
from lobby.api import queue as queue_api
from lobby.api import tables as tables_api
from lobby.views import hosting, queue, ratings, tables

table_pages = [
    path("", tables.page, name="table"),
    re_path(
        r"^(?P<action>sit|watch|leave|free|admit|partner|start|withdraw|room)/$",
        tables.act,
        name="table_action",
    ),
    path("rules/", hosting.change_rules, name="table_rules"),
    path("qr.svg", tables.qr_code, name="table_qr"),
]
table_calls = [
    path("", tables_api.table),
    path("sit/", tables_api.sit),
    path("leave/", tables_api.leave),
    path("free/", tables_api.free),
    path("admit/", tables_api.admit),
    path("start/", tables_api.start),
    path("room/", tables_api.make_room),
    path("messages/", chat_api.messages_view(tables_api.chat_at)),
    path("messages/<int:number>/", chat_api.message_view(tables_api.chat_at)),
]
urlpatterns = [
    path("lobby/", queue.lobby, name="lobby"),
    path("queue/", queue.page, name="queue"),
    re_path(r"^queue/(?P<action>wait|computer|leave)/$", queue.act, name="queue_action"),
    path("tables/new/", hosting.new_table, name="new_table"),
    path("tables/length/", hosting.length, name="table_length"),
    path("tables/<slug:code>/", include(table_pages)),
    path("rooms/<slug:code>/play/", hosting.new_game_in_room, name="room_play"),
    path("ratings/", ratings.top_players, name="ratings"),
    path("api/v1/lobby/", lobby_api.lobby),
    path("api/v1/queue/", queue_api.queue),
    path("api/v1/tables/", tables_api.new_table),
    path("api/v1/tables/<slug:code>/", include(table_calls)),
    path("invite/<slug:code>/", require_safe(RedirectView.as_view(pattern_name="table"))),
]
