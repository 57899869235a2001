"""Leagues, their members, and the months that they have finished."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.typed_names import TITLE_LENGTH


class RankedBy(models.TextChoices):
    ACCURACY = "accuracy", _("Accuracy")
    RESULTS = "results", _("Results")


class League(models.Model):
    code = models.CharField(max_length=8, unique=True)
    name = models.CharField(max_length=TITLE_LENGTH)
    ranked_by = models.CharField(max_length=8, choices=RankedBy, default=RankedBy.ACCURACY)
    # By "YYYY-MM", what ranked each month that had ended when `ranked_by` was last changed.
    ranked_before = models.JSONField(default=dict)
    # Every month before this date is stored as `MonthEntry` rows. Null until the first is.
    settled_until = models.DateField(null=True)
    # Blank unless staff have closed the league.
    close_reason = models.CharField(max_length=300, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ["view"]
        permissions = [("close_league", "Can close and reopen a league")]
        indexes = [models.Index(fields=["id"], name="league_closed", condition=Q(close_reason__gt=""))]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("league", args=[self.code])


class FormerCode(models.Model):
    """A link that the owner has replaced. It still leads members to their league, and lets nobody join."""

    code = models.CharField(max_length=8, primary_key=True)
    league = models.ForeignKey(League, models.CASCADE, related_name="former_codes")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.code


class Membership(models.Model):
    """One stay in a league. The row remains after leaving, so that finished months keep their tables."""

    league = models.ForeignKey(League, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="league_memberships")
    is_owner = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)
    left_at = models.DateTimeField(null=True)
    # Whether the owner ended it, and has not allowed its player to join again.
    removed = models.BooleanField(default=False)
    # Set while a suspension keeps its player from owning the league. The lowest claim gets it back first.
    claim = models.PositiveSmallIntegerField(null=True)
    # What has changed since its player last opened the league.
    ranking_is_news = models.BooleanField(default=False)
    owner_is_news = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                fields=["user", "league"], condition=Q(left_at=None), name="one_membership_at_a_time"
            ),
            models.UniqueConstraint(fields=["league"], condition=Q(is_owner=True), name="one_owner_a_league"),
            models.CheckConstraint(
                condition=Q(left_at=None, removed=False) | Q(left_at__isnull=False, is_owner=False),
                name="owner_has_not_left",
            ),
        ]

    def __str__(self) -> str:
        return f"member of league {self.league_id}"


class MonthEntry(models.Model):
    """One member's part in a settled month. It outlasts their account, since others' points depend on it."""

    league = models.ForeignKey(League, models.CASCADE, related_name="entries", db_index=False)
    # Its first day.
    month = models.DateField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="league_months"
    )
    # By "YYYY-MM-DD", their place among all the members' games, with those that a moderator has ruled out.
    places = models.JSONField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["league", "month", "user"], name="one_entry_a_month")]

    def __str__(self) -> str:
        return f"entry in league {self.league_id} for {self.month:%Y-%m}"
