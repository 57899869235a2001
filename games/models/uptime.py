from django.db import models


class Uptime(models.Model):
    """One row: the site has been serving without a break from `since` until `last_beat`."""

    since = models.DateTimeField()
    last_beat = models.DateTimeField()

    def __str__(self) -> str:
        return f"up since {self.since}"


class Delay(models.Model):
    """A time in which the site kept players from acting, and which no clock counts."""

    # The id of the one game that was kept waiting, or blank for the whole site.
    game = models.CharField(max_length=12, blank=True)
    began = models.DateTimeField()
    ended = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["game", "ended"], name="delay_of_game")]

    def __str__(self) -> str:
        return f"delay of {self.game or 'the site'} from {self.began}"
