from django.urls import path

from study.api import analysis as analysis_api
from study.api import puzzles as puzzles_api
from study.api import reviews as reviews_api
from study.views import analysis_board, habits, lesson, puzzles, reviews

urlpatterns = [
    path("learn/", lesson.task, name="learn"),
    path("learn/game/", lesson.last_game, name="learn_game"),
    path("learn/dismiss/", lesson.dismiss, name="learn_dismiss"),
    path("learn/<slug:key>/", lesson.task, name="learn_task"),
    path("games/<game:game_id>/review/", reviews.review, name="game_review"),
    path("games/<game:game_id>/review/analysis/", reviews.analysis, name="game_analysis"),
    path("games/<game:game_id>/review/try/", reviews.try_again, name="game_try_again"),
    path("habits/", habits.fragment, name="habits"),
    path("api/v1/games/<game:game_id>/review/", reviews_api.review),
    path("analysis/", analysis_board.page, name="analysis"),
    path("analysis/board/", analysis_board.fragment, name="analysis_board"),
    path("analysis/rules/", analysis_board.rules, name="analysis_rules"),
    path("analysis/play/", analysis_board.play_on, name="analysis_play"),
    path("games/<game:game_id>/position/", analysis_board.from_game, name="game_position"),
    path("api/v1/analysis/", analysis_api.analysis),
    path("puzzles/", puzzles.next_puzzle, name="puzzles"),
    path("puzzles/<slug:puzzle_id>/", puzzles.puzzle, name="puzzle"),
    path("puzzles/<slug:puzzle_id>/answer/", puzzles.answer, name="puzzle_answer"),
    path("api/v1/puzzles/next/", puzzles_api.next_puzzle),
    path("api/v1/puzzles/<slug:puzzle_id>/", puzzles_api.answer),
]
