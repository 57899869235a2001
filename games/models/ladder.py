from django.conf import settings
from django.db import models


class Beaten(models.Model):
    """A computer that a player has beaten fairly. With it, no page has to search their games."""

    # The unique constraint serves the foreign key.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    level = models.CharField(max_length=10)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "level"], name="beaten_once")]

    def __str__(self) -> str:
        return f"{self.level} beaten by {self.user_id}"
