"""The calls for puzzles, and their shapes."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from core import limits
from core.strict_json import Integer
from games import explaining
from games.api.contract import answers, body, caller
from games.api.serializers import Shape
from study.api.analysis import Line
from study.presentation.puzzle import AnsweredPuzzle
from study.services import puzzle_set, puzzles


class WantedPuzzle(Shape):
    kind = serializers.ChoiceField(
        [puzzles.WEAKEST, *explaining.NAMES],
        required=False,
        allow_blank=True,
        help_text="A kind of mistake. With none of it left unseen, the puzzle is of another.",
    )


class Puzzle(Shape):
    id = serializers.CharField()
    position = Line()
    difficulty = serializers.IntegerField(help_text="On the scale of `rating`.")


class PuzzleMove(Shape):
    token = Integer(min_value=0, max_value=3)


class Solution(Shape):
    solved = serializers.BooleanField(help_text="Whether this token makes the best move.")
    best = serializers.IntegerField()
    chances = serializers.DictField(
        child=serializers.FloatField(), help_text="By token, as from `analysis/`."
    )
    kind = serializers.CharField(
        help_text="The kind of mistake that this token makes, or after a right answer the tempting one."
    )
    reason = serializers.CharField(help_text="Why the best move is better, for a player to read.")
    rating = serializers.IntegerField(help_text="The caller's. Only the first answer to a puzzle changes it.")


@extend_schema(parameters=[WantedPuzzle], responses=answers({200: Puzzle}))
@api_view(["GET"])
def next_puzzle(request: Request) -> Response:
    """A puzzle that you have not answered, near your rating. It stays the same until you answer it."""
    limits.check("puzzles", request)
    asked = WantedPuzzle().run_validation({"kind": request.query_params.get("kind", "").strip().lower()})
    progress = puzzles.progress_of(request.user)
    found = progress.next_puzzle(puzzles.kind_asked_for(asked["kind"], request.user, progress))
    return Response({"id": found.id, "position": found.position, "difficulty": found.difficulty})


@extend_schema(request=PuzzleMove, responses=answers({200: Solution}, 404))
@api_view(["POST"])
def answer(request: Request, puzzle_id: str) -> Response:
    """Answer a puzzle by naming the token to move."""
    limits.check("puzzles", request)
    found, token = puzzle_set.find(puzzle_id), body(request, PuzzleMove)["token"]
    puzzles.answer(caller(request), found, token)
    shown = AnsweredPuzzle(found, token)
    return Response(
        {
            "solved": shown.is_solved,
            "best": shown.best,
            "chances": found.chances,
            "kind": shown.kind,
            "reason": shown.reason,
            "rating": puzzles.progress_of(request.user).rating,
        }
    )
