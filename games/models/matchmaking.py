"""The three ways in which two people come to a duel."""

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.urls import reverse

from games.models.game import Game, new_id


class Ticket(models.Model):
    """A person's place in the queue and, once they are matched, their game."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    joined_at = models.DateTimeField()
    seen_at = models.DateTimeField()
    keep_waiting = models.BooleanField(default=False)
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")

    class Meta:
        indexes = [models.Index(fields=["seen_at"], name="ticket_waiting", condition=Q(game=None))]

    def __str__(self) -> str:
        return f"ticket of user {self.user_id}"


class Invitation(models.Model):
    """A link to a duel. It becomes a game when a friend has taken the seat and both people are there."""

    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    friend = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    # When each was last looking at the invitation's page.
    host_seen_at = models.DateTimeField(null=True)
    friend_seen_at = models.DateTimeField(null=True)
    expires_at = models.DateTimeField()
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")

    class Meta:
        constraints = [models.CheckConstraint(condition=~Q(host=F("friend")), name="no_inviting_yourself")]

    def __str__(self) -> str:
        return f"invitation from user {self.host_id}"

    def get_absolute_url(self) -> str:
        return reverse("invitation", args=[self.id])


class Rematch(models.Model):
    """The latest offer to play a finished duel again, and what came of it."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    # The index of the seat that made the offer, and when its page last asked for the answer.
    seat = models.PositiveSmallIntegerField()
    offered_at = models.DateTimeField()
    seen_at = models.DateTimeField()
    declined = models.BooleanField(default=False)
    next_game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return f"rematch of {self.game_id}"
