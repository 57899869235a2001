from django.urls import include, path, re_path

from daily.api import days as api
from daily.api import leagues as leagues_api
from daily.models import LeaderboardKind
from daily.views import days as views
from daily.views import leagues
from rooms import api as rooms_api
from rooms.views import pages as room_pages

pages = [
    path("", views.day_itself),
    path("play/", views.play, name="daily_play"),
    path("leaderboard/", views.leaderboard, {"board": LeaderboardKind.RESULTS}, name="daily_results"),
    path("leaderboard/skill/", views.leaderboard, {"board": LeaderboardKind.SKILL}, name="daily_skill"),
    path("leaderboard/week/", views.leaderboard, {"board": LeaderboardKind.WEEK}, name="daily_week"),
]
calls = [
    path("", api.daily),
    path("play/", api.play),
    path("leaderboard/", api.results),
    path("leaderboard/skill/", api.skill),
    path("leaderboard/week/", api.week),
]
league_pages = [
    path("", leagues.overview, name="league"),
    path("days/<str:date>/", leagues.day, name="league_day"),
    path("days/<str:date>/<str:name>/", leagues.game, name="league_game"),
    path("months/<str:name>/", leagues.month, name="league_month"),
    path("months/<str:name>.csv", leagues.download, name="league_download"),
    path("champions/", leagues.champions, name="league_champions"),
    path("ranking/", leagues.change_ranking, name="league_ranking"),
    path("members/", room_pages.members),
]
league_calls = [
    path("", leagues_api.league),
    path("join/", leagues_api.join),
    path("leave/", rooms_api.leave),
]
urlpatterns = [
    path("daily/", views.today, name="daily"),
    path("daily/archive/", views.archive, name="daily_archive"),
    re_path(r"^daily/accuracy/(?P<game_id>[a-z0-9]{12})/$", views.accuracy, name="daily_accuracy"),
    path("daily/<str:day>/", include(pages)),
    path("api/v1/daily/<str:day>/", include(calls)),
    path("leagues/", room_pages.index),
    path("leagues/<slug:code>/", include(league_pages)),
    path("api/v1/leagues/", leagues_api.leagues),
    path("api/v1/leagues/<slug:code>/", include(league_calls)),
]
