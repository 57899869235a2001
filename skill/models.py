from django.conf import settings
from django.db import models
from django.db.models import Q

from games.models import Seat


class Performance(models.Model):
    """One seat's own choices in one game. Its key is the seat, so no game counts twice."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="+")
    # When the sweeper has it judged, should its task be lost. Null once that is done.
    due_at = models.DateTimeField(null=True)
    # Null until it is judged, and where there was no real choice. The index below serves this foreign key.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="performances", db_index=False
    )
    played_at = models.DateTimeField(null=True)
    # A name from `rule_sets`, and the fields of `scale.Choices`.
    rules = models.CharField(max_length=30, blank=True, default="")
    choices = models.PositiveIntegerField(default=0)
    lost = models.FloatField(default=0)
    stake = models.FloatField(default=0)
    usual_stake = models.FloatField(default=0)
    length = models.FloatField(default=0)

    class Meta:
        indexes = [
            models.Index(fields=["user", "played_at"], name="performance_history"),
            models.Index(fields=["due_at"], name="performance_due", condition=Q(due_at__isnull=False)),
        ]

    def __str__(self) -> str:
        return f"performance of seat {self.seat_id}"


class Skill(models.Model):
    """What a player's performances come to. It is a cache of them."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="skill"
    )
    rating = models.FloatField()
    deviation = models.FloatField()
    games = models.PositiveIntegerField()
    # Whether it is a bot's, and rests on enough play for the bots' list.
    is_listed = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["-rating"], name="skill_listed", condition=Q(is_listed=True))]

    def __str__(self) -> str:
        return f"skill of {self.user_id}"


class Scan(models.Model):
    """One row: the ids of the seats that have been looked at run from `oldest` to `newest`."""

    oldest = models.BigIntegerField()
    newest = models.BigIntegerField()

    def __str__(self) -> str:
        return f"scan of seats {self.oldest} to {self.newest}"
