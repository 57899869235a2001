from django.db import models

from games.models import Game

KEY_LENGTH = 100


class Upload(models.Model):
    """A game that came as a record. Whoever sent it holds its people's seats."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="upload")
    # The sender's own name for it, so that sending it again makes no second game. Blank if they gave none.
    key = models.CharField(max_length=KEY_LENGTH, blank=True, db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"upload of {self.game_id}"
