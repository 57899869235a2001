from django.db import models


class Uptime(models.Model):
    """One row: the site has been serving without a break from `since` until `last_beat`."""

    since = models.DateTimeField()
    last_beat = models.DateTimeField()

    def __str__(self) -> str:
        return f"up since {self.since}"
