from django.urls import include, path

from daily import api

calls = [
    path("", api.daily),
    path("play/", api.play),
    path("leaderboard/", api.results),
    path("leaderboard/skill/", api.skill),
    path("leaderboard/week/", api.week),
]
urlpatterns = [
    path("api/v1/daily/<str:day>/", include(calls)),
]
