"""Reports. The admin's log says who dealt with each group of them, and why."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.typed_names import TITLE_LENGTH


class Reason(models.TextChoices):
    NAME = "name", _("An offensive name")
    MESSAGE = "message", _("An offensive message")
    RUDE = "rude", _("Being rude or unkind")
    STALLING = "stalling", _("Wasting time on purpose")
    CHEATING = "cheating", _("Cheating")
    OTHER = "other", _("Something else")


class Source(models.TextChoices):
    """Where the reporter saw it."""

    GAME = "game"
    PROFILE = "profile"
    TABLE = "table"
    TOURNAMENT = "tournament"
    MESSAGE = "message"


class ReportGroup(models.Model):
    """The reports about one player that staff deal with together."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    closed_at = models.DateTimeField(null=True, db_index=True)
    # Whether staff did anything, which is all that the reporters are told.
    acted_on = models.BooleanField(default=False)

    class Meta:
        verbose_name = "group of reports"
        verbose_name_plural = "reports"
        default_permissions = ["view"]
        permissions = [("close_reportgroup", "Can close reports, and remove a reported message")]
        constraints = [
            models.UniqueConstraint(
                fields=["player"], condition=models.Q(closed_at=None), name="one_open_group_a_player"
            )
        ]

    def __str__(self) -> str:
        # The log outlasts an account, so this has no name.
        return f"Group of reports {self.pk}"


class Report(models.Model):
    group = models.ForeignKey(ReportGroup, models.CASCADE, related_name="reports")
    # Null once they are deleted.
    reporter = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    reason = models.CharField(max_length=10, choices=Reason)
    # The reporter's own words.
    text = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    source = models.CharField(max_length=10, choices=Source)
    # The id or code of the game, table, tournament or message, which may have gone since.
    source_id = models.CharField(max_length=20, blank=True)
    seat = models.PositiveSmallIntegerField(null=True)
    # The player's or the tournament's name, and the message, as the reporter saw them.
    name = models.CharField(max_length=TITLE_LENGTH)
    message = models.TextField(blank=True)
    # Whether its reporter has yet to be told that it was dealt with.
    is_news = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Report {self.pk}"
