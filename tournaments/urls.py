from django.urls import include, path, re_path

from tournaments import api
from tournaments.views import hosting, pages

tournament_pages = [
    path("", pages.page, name="tournament"),
    path("screen/", pages.page, {"is_screen": True}, name="tournament_screen"),
    re_path(r"^(?P<action>join|withdraw|start)/$", pages.act, name="tournament_action"),
    path("qr.svg", pages.qr_code, name="tournament_qr"),
    path("manage/", hosting.manage, name="tournament_manage"),
    re_path(r"^(?P<action>time|remove|readmit|cancel)/$", hosting.act, name="tournament_host_action"),
]
tournament_calls = [
    path("", api.tournament),
    path("join/", api.join),
    path("withdraw/", api.withdraw),
    path("start/", api.start),
    path("remove/", api.remove),
    path("readmit/", api.readmit),
    path("cancel/", api.cancel),
]
urlpatterns = [
    path("tournaments/", pages.index, name="tournaments"),
    path("tournaments/new/", hosting.new_tournament, name="new_tournament"),
    path("tournaments/<slug:code>/", include(tournament_pages)),
    path("api/v1/tournaments/", api.new_tournament),
    path("api/v1/tournaments/<slug:code>/", include(tournament_calls)),
]
