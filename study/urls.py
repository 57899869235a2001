from django.urls import path

from study import analysis_api, analysis_views, api, habit_views, puzzle_api, puzzle_views, views

urlpatterns = [
    path("games/<game:game_id>/review/", views.review, name="game_review"),
    path("games/<game:game_id>/review/analysis/", views.analysis, name="game_analysis"),
    path("games/<game:game_id>/review/try/", views.try_again, name="game_try_again"),
    path("habits/", habit_views.fragment, name="habits"),
    path("api/v1/games/<game:game_id>/review/", api.review),
    path("analysis/", analysis_views.page, name="analysis"),
    path("analysis/board/", analysis_views.fragment, name="analysis_board"),
    path("analysis/rules/", analysis_views.rules, name="analysis_rules"),
    path("analysis/play/", analysis_views.play_on, name="analysis_play"),
    path("games/<game:game_id>/position/", analysis_views.from_game, name="game_position"),
    path("api/v1/analysis/", analysis_api.analysis),
    path("puzzles/", puzzle_views.next_puzzle, name="puzzles"),
    path("puzzles/<slug:puzzle_id>/", puzzle_views.puzzle, name="puzzle"),
    path("puzzles/<slug:puzzle_id>/answer/", puzzle_views.answer, name="puzzle_answer"),
    path("api/v1/puzzles/next/", puzzle_api.next_puzzle),
    path("api/v1/puzzles/<slug:puzzle_id>/", puzzle_api.answer),
]
