from django.conf import settings
from django.db import models
from django.utils import timezone


class Abandonment(models.Model):
    """A game with strangers in which a person left the others waiting. See `games.services.cooldowns`."""

    # The unique constraint serves the foreign key.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    # The game's id.
    game = models.CharField(max_length=12)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["user", "game"], name="abandoned_once")]

    def __str__(self) -> str:
        return f"game {self.game} abandoned by user {self.user_id}"
