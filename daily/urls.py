from django.urls import include, path, re_path

from daily.api import days as api
from daily.api import leagues as leagues_api
from daily.models import LeaderboardKind
from daily.views import days as views
from daily.views import league_changes, leagues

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
    path("members/", leagues.members, name="league_members"),
    path("members/<int:membership_id>/", leagues.member, name="league_member"),
    path("members/<int:membership_id>/remove/", league_changes.remove, name="league_remove"),
    path("members/<int:membership_id>/allow/", league_changes.allow_back, name="league_allow"),
    path("members/<int:membership_id>/hand-over/", league_changes.hand_over, name="league_hand_over"),
    path("join/", league_changes.join, name="league_join"),
    path("leave/", league_changes.leave, name="league_leave"),
    path("settings/", league_changes.change, name="league_change"),
    path("link/", league_changes.replace_link, name="league_link"),
    path("delete/", league_changes.delete, name="league_delete"),
]
league_calls = [
    path("", leagues_api.league),
    path("join/", leagues_api.join),
    path("leave/", leagues_api.leave),
]
urlpatterns = [
    path("daily/", views.today, name="daily"),
    path("daily/archive/", views.archive, name="daily_archive"),
    re_path(r"^daily/accuracy/(?P<game_id>[a-z0-9]{12})/$", views.accuracy, name="daily_accuracy"),
    path("daily/<str:day>/", include(pages)),
    path("api/v1/daily/<str:day>/", include(calls)),
    path("leagues/", leagues.index, name="leagues"),
    path("leagues/new/", league_changes.create, name="new_league"),
    path("leagues/<slug:code>/", include(league_pages)),
    path("api/v1/leagues/", leagues_api.leagues),
    path("api/v1/leagues/<slug:code>/", include(league_calls)),
]
