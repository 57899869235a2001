from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.models import Game


class Review(models.Model):
    """What the master makes of a finished game. `data` is null while it is being worked out."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="review")
    weights_version = models.PositiveSmallIntegerField(null=True)
    data = models.JSONField(null=True)
    queued_at = models.DateTimeField(null=True)

    class Meta:
        db_table = "games_review"

    def __str__(self) -> str:
        return f"review of {self.game_id}"


class Puzzle(models.Model):
    """A line of `puzzles.jsonl`. It is stored when it is first answered, so that it outlives its set."""

    id = models.CharField(primary_key=True, max_length=12)
    # A line of `advise`, and the master's chances by token.
    position = models.JSONField()
    chances = models.JSONField()
    best = models.PositiveSmallIntegerField()
    # The wrong token that tempts most, and the kind of mistake that moving it is.
    lure = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=30)
    # On the scale of players' puzzle ratings.
    difficulty = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("puzzle", args=[self.id])

    def is_solved_by(self, token: int) -> bool:
        """Tokens that stand together make the same move, and so have the same chance."""
        return bool(self.chances[str(token)] == self.chances[str(self.best)])


class PuzzleAnswer(models.Model):
    # The unique constraint serves this foreign key.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="puzzle_answers", db_index=False
    )
    puzzle = models.ForeignKey(Puzzle, models.PROTECT, related_name="answers")
    # Of the first answer, which alone counts.
    solved = models.BooleanField()
    difficulty = models.PositiveSmallIntegerField()
    answered_at = models.DateTimeField(default=timezone.now)
    # Of the latest.
    token = models.PositiveSmallIntegerField()
    last_answered_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "puzzle"], name="one_answer_a_puzzle")]

    def __str__(self) -> str:
        return f"answer to {self.puzzle_id}"
