"""The queue, invitations, rematches and ratings. The tables keep their released names."""

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.urls import reverse

from games.models import Game, new_id


class Ticket(models.Model):
    """A person's place in the queue and, once they are matched, their game."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    joined_at = models.DateTimeField()
    seen_at = models.DateTimeField()
    keep_waiting = models.BooleanField(default=False)
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")

    class Meta:
        db_table = "games_ticket"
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
        db_table = "games_invitation"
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

    class Meta:
        db_table = "games_rematch"

    def __str__(self) -> str:
        return f"rematch of {self.game_id}"


class Rating(models.Model):
    """An account's Glicko-2 figures as they stood after its latest rated duel."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    rating = models.FloatField()
    deviation = models.FloatField()
    volatility = models.FloatField()
    played_at = models.DateTimeField()
    # Idleness makes every rating provisional in the end. This is when, so that the table is one query.
    provisional_from = models.DateTimeField()
    games = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)

    class Meta:
        db_table = "games_rating"
        indexes = [models.Index(fields=["-rating"], name="rating_order")]

    def __str__(self) -> str:
        return f"rating of user {self.user_id}"


class RatingChange(models.Model):
    """What one duel did to one player's rating."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    seat = models.PositiveSmallIntegerField()
    before = models.FloatField()
    after = models.FloatField()
    provisional = models.BooleanField()

    class Meta:
        db_table = "games_ratingchange"
        constraints = [models.UniqueConstraint(fields=["game", "seat"], name="one_rating_change_a_seat")]

    def __str__(self) -> str:
        return f"rating change of seat {self.seat} in {self.game_id}"
