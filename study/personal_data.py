"""A player's puzzles. A review belongs to its game, and goes with it."""

from typing import Any

from django.db.models import F

from accounts.models import User
from core.personal_data import OnDeletion, Stored
from games.models import Game
from games.services import fair_play
from study.models import PuzzleAnswer, Review
from study.services import puzzles

STORED = {"study.PuzzleAnswer.user": Stored("puzzles.answers", OnDeletion.DELETED)}
ANSWER_FIELDS = ["puzzle", "solved", "difficulty", "answered_at", "token", "last_answered_at"]


def export(user: User) -> dict[str, Any]:
    answers = PuzzleAnswer.objects.filter(user=user).order_by("answered_at", "id")
    return {
        "puzzles": {
            "rating": puzzles.progress_of(user).rating,
            "answers": list(answers.values(*ANSWER_FIELDS, position=F("puzzle__position"))),
        }
    }


def export_of_games(user: User, games: list[Game]) -> dict[str, dict[str, Any]]:
    shown = Review.objects.filter(game__in=fair_play.without_copies(user, games))
    return {"review": dict(shown.values_list("game_id", "data"))}


def merge(guest: User, account: User) -> None:
    """Where both have answered a puzzle, the account's answer stands."""
    own = PuzzleAnswer.objects.filter(user=account).values("puzzle")
    PuzzleAnswer.objects.filter(user=guest).exclude(puzzle__in=own).update(user=account)
