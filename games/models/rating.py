from django.conf import settings
from django.db import models

from games.models.game import Game


class Rating(models.Model):
    """An account's Glicko-2 figures as they stood after its latest rated duel."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    rating = models.FloatField()
    deviation = models.FloatField()
    volatility = models.FloatField()
    played_at = models.DateTimeField()
    # Idleness makes every rating provisional in the end. This is when, so that the table is one query.
    provisional_from = models.DateTimeField()
    games = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [models.Index(fields=["-rating"], name="rating_order")]

    def __str__(self) -> str:
        return f"rating of user {self.user_id}"


class RatingChange(models.Model):
    """What one duel did to one player's rating."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    seat = models.PositiveSmallIntegerField()
    before = models.FloatField()
    after = models.FloatField()
    provisional = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "seat"], name="one_rating_change_a_seat")]

    def __str__(self) -> str:
        return f"rating change of seat {self.seat} in {self.game_id}"
