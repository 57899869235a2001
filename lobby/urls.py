from django.urls import include, path, re_path

from lobby.api import queue as queue_api
from lobby.api import tables as tables_api
from lobby.views import hosting, old_addresses, queue, ratings, tables

table_pages = [
    path("", tables.page, name="table"),
    path("poll/", tables.poll, name="table_poll"),
    re_path(
        r"^(?P<action>sit|watch|leave|free|admit|partner|start|withdraw|away)/$",
        tables.act,
        name="table_action",
    ),
    path("rules/", hosting.change_rules, name="table_rules"),
    path("events/", tables.Events.as_view(), name="table_events"),
    path("qr.svg", tables.qr_code, name="table_qr"),
]
table_calls = [
    path("", tables_api.table),
    path("sit/", tables_api.sit),
    path("leave/", tables_api.leave),
    path("free/", tables_api.free),
    path("admit/", tables_api.admit),
    path("start/", tables_api.start),
]
invitation_pages = [
    path("", old_addresses.invitation),
    re_path(r"^(?P<action>poll|away|withdraw)/$", old_addresses.invitation_action),
    path("qr.svg", old_addresses.invitation_qr_code),
]
urlpatterns = [
    path("queue/", queue.page, name="queue"),
    path("queue/poll/", queue.poll, name="queue_poll"),
    re_path(r"^queue/(?P<action>wait|computer|away|leave)/$", queue.act, name="queue_action"),
    path("tables/new/", hosting.new_table, name="new_table"),
    path("tables/call/", tables.call, name="call"),
    path("tables/<slug:code>/", include(table_pages)),
    path("ratings/", ratings.top_players, name="ratings"),
    path("api/v1/queue/", queue_api.queue),
    path("api/v1/tables/", tables_api.new_table),
    path("api/v1/tables/<slug:code>/", include(table_calls)),
    path("invite/", old_addresses.invite),
    path("invite/<slug:code>/", include(invitation_pages)),
    path("games/<game:game_id>/rematch/", old_addresses.rematch),
    re_path(
        r"^games/(?P<game_id>[a-z0-9]{12})/rematch/(?P<action>agree|refuse)/$", old_addresses.answer_rematch
    ),
]
