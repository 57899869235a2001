from django.urls import include, path, re_path

from daily import api, views
from daily.models import LeaderboardKind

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
urlpatterns = [
    path("daily/", views.today, name="daily"),
    path("daily/archive/", views.archive, name="daily_archive"),
    re_path(r"^daily/accuracy/(?P<game_id>[a-z0-9]{12})/$", views.accuracy, name="daily_accuracy"),
    path("daily/<str:day>/", include(pages)),
    path("api/v1/daily/<str:day>/", include(calls)),
]
