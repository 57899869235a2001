from django.urls import path

from study import api, views

urlpatterns = [
    path("games/<game:game_id>/review/", views.review, name="game_review"),
    path("games/<game:game_id>/review/analysis/", views.analysis, name="game_analysis"),
    path("api/v1/games/<game:game_id>/review/", api.review),
]
