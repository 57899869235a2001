from django.db import models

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
