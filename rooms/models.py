"""Rooms, the links that they have had, and their members."""

from datetime import datetime
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import screening
from games.typed_names import NAME_LENGTH, TITLE_LENGTH


class Participant(models.Model):
    """A person in a room, at a table or in a tournament."""

    user: Any
    # What a guest typed, with a number if someone there had that name.
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    joined_at = models.DateTimeField(default=timezone.now)

    # `people.read` sets these.
    called: str
    present_until: datetime

    class Meta:
        abstract = True

    @property
    def is_present(self) -> bool:
        return self.present_until > timezone.now()

    @property
    def is_among_strangers(self) -> bool:
        """Their name is then shown only if it passes the screen."""
        return False

    @property
    def has_typed_name(self) -> bool:
        return bool(self.name and self.user and self.user.is_guest) and not self.name_is_hidden

    @property
    def name_is_hidden(self) -> bool:
        if not (self.user and self.is_among_strangers):
            return False
        return not screening.passes(self.name) if self.user.is_guest else bool(self.user.name_is_hidden)


class RankedBy(models.TextChoices):
    ACCURACY = "accuracy", _("Accuracy")
    RESULTS = "results", _("Results")


class Room(models.Model):
    # The owner can replace it, so topics and other rows go by the id.
    code = models.CharField(max_length=8, unique=True)
    name = models.CharField(max_length=TITLE_LENGTH)
    conversation = models.OneToOneField("chat.Conversation", models.PROTECT, related_name="+")
    # Blank unless staff have closed the room.
    close_reason = models.CharField(max_length=300, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    # When a member last opened it, to within a day.
    used_at = models.DateTimeField(default=timezone.now)
    # The last call to everyone.
    called_at = models.DateTimeField(null=True)
    caller = models.ForeignKey("Membership", models.SET_NULL, null=True, related_name="+")

    # What ranks its members on the daily.
    ranked_by = models.CharField(max_length=8, choices=RankedBy, default=RankedBy.ACCURACY)
    # By "YYYY-MM", what ranked each month that had ended when `ranked_by` was last changed.
    ranked_before = models.JSONField(default=dict)
    # The daily has stored every month before this date. Null until it has stored the first.
    settled_until = models.DateField(null=True)

    class Meta:
        default_permissions = ["view"]
        permissions = [("close_room", "Can close and reopen a room")]
        indexes = [models.Index(fields=["id"], name="room_closed", condition=Q(close_reason__gt=""))]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.code])


class FormerCode(models.Model):
    """A link that the owner has replaced. It still leads members to their room, and lets nobody join."""

    code = models.CharField(max_length=8, primary_key=True)
    room = models.ForeignKey(Room, models.CASCADE, related_name="former_codes")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.code


class Membership(Participant):
    """One stay in a room. The row remains after leaving, so that the daily's finished months keep it."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="room_memberships")
    is_owner = models.BooleanField(default=False)
    left_at = models.DateTimeField(null=True)
    # Whether the owner ended it, and has not allowed its player to join again.
    removed = models.BooleanField(default=False)
    # Set while a suspension keeps its player from owning the room. The lowest claim gets it back first.
    claim = models.PositiveSmallIntegerField(null=True)
    # What has changed since its player last opened the room.
    ranking_is_news = models.BooleanField(default=False)
    owner_is_news = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                fields=["user", "room"], condition=Q(left_at=None), name="one_stay_at_a_time"
            ),
            models.UniqueConstraint(fields=["room"], condition=Q(is_owner=True), name="one_owner_a_room"),
            models.CheckConstraint(
                condition=Q(left_at=None, removed=False) | Q(left_at__isnull=False, is_owner=False),
                name="owner_is_in_the_room",
            ),
        ]

    def __str__(self) -> str:
        return f"member of room {self.room_id}"

    @property
    def has_news(self) -> bool:
        return self.ranking_is_news or self.owner_is_news
