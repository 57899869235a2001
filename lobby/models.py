"""The queue, tables, ratings and a room's score. Models from the games app keep their tables' names."""

from datetime import timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from chat.models import Conversation
from core.codes import new_code
from games.engine.house import rules_of
from games.models import Game
from games.presentation.rule_sets import RuleSet
from lobby import glicko
from rooms.models import Participant, Room

RATING_PERIOD = timedelta(days=1)


class Gathering(models.Model):
    """A table or a tournament. Anyone who has its code can join it."""

    code = models.CharField(primary_key=True, max_length=12, default=new_code, editable=False)
    seats = models.PositiveSmallIntegerField()
    # As on a game, and as the host chose them.
    rules = models.CharField(max_length=10)
    house = models.JSONField(null=True)
    tokens = models.PositiveSmallIntegerField()
    # Whether the lobby lists it, so that strangers come.
    public = models.BooleanField(default=False)

    sets_places = False

    class Meta:
        abstract = True

    def get_absolute_url(self) -> str:
        """Each model's page has the model's name."""
        return reverse(type(self).__name__.lower(), args=[self.code])

    @property
    def rule_set(self) -> RuleSet:
        rules = rules_of(self.rules, self.house, self.seats, self.tokens)
        return RuleSet(rules, self.seats, self.tokens, self.sets_places)


class Preset(models.TextChoices):
    """What a person in the queue accepts."""

    EITHER = "either", _("Any game")
    DUEL = "duel", _("Duel")
    BLITZ = "blitz", _("Blitz")


class Ticket(models.Model):
    """A person's place in the queue and, once they are matched, their game."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    joined_at = models.DateTimeField()
    preset = models.CharField(max_length=10, choices=Preset, default=Preset.DUEL)
    keep_waiting = models.BooleanField(default=False)
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")

    class Meta:
        db_table = "games_ticket"

    def __str__(self) -> str:
        return f"ticket of user {self.user_id}"

    @property
    def status(self) -> str:
        return "matched" if self.game_id else "waiting"

    def accepts(self, preset: Preset) -> bool:
        return self.preset in (preset, Preset.EITHER)

    @property
    def waited(self) -> timedelta:
        return timezone.now() - self.joined_at


class Table(Gathering):
    """Two to six seats, for one game after another."""

    level = models.CharField(max_length=10)
    # At most one of these is set. With hours, its games are slow. With neither, they have no clock.
    turn_seconds = models.PositiveSmallIntegerField(null=True)
    turn_hours = models.PositiveSmallIntegerField(null=True)
    # Only a room's members can see its tables.
    room = models.ForeignKey(Room, models.SET_NULL, null=True, related_name="tables")
    # The room that one of two strangers has made. The table is not the room's until the other has joined.
    offered_room = models.ForeignKey(Room, models.SET_NULL, null=True, related_name="+")
    # Null among strangers, and in a room, which has its own.
    conversation = models.OneToOneField(Conversation, models.PROTECT, null=True, related_name="+")
    # Between strangers nobody decides for the others: a game starts once every seat is taken and ready.
    by_consent = models.BooleanField(default=False)
    # The running game or the last one, and how many there have been.
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="+")
    games_started = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        indexes = [models.Index(fields=["created_at"], name="table_public", condition=models.Q(public=True))]

    def __str__(self) -> str:
        return f"table of {self.seats}"

    @property
    def is_slow(self) -> bool:
        return self.turn_hours is not None

    @property
    def chat_id(self) -> int | None:
        return self.room.conversation_id if self.room else self.conversation_id


class Gone(models.TextChoices):
    LEFT = "left"
    # By the host. They stay out until the host lets them back in.
    REMOVED = "removed"


class Member(Participant):
    """Of those who are seated at a table, the one who came first is its host."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="members", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # Null for someone who is waiting for a seat.
    seat = models.PositiveSmallIntegerField(null=True)
    # Blank while they are at the table. Someone who has gone has no seat, and keeps their wins.
    gone = models.CharField(max_length=7, choices=Gone, blank=True, default="")
    wins = models.PositiveIntegerField(default=0)
    # Whether they have asked for the next game, at a table that starts by consent.
    ready = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "user"], name="one_seat_a_person"),
            models.UniqueConstraint(fields=["table", "seat"], name="one_person_a_seat"),
        ]

    def __str__(self) -> str:
        return f"user {self.user_id} at a table"

    @property
    def is_among_strangers(self) -> bool:
        return self.table.public or self.table.by_consent


class TableGame(models.Model):
    """The table at which a game was played."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    table = models.ForeignKey(Table, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"table of {self.game_id}"


class UsualTerms(models.Model):
    """The terms that were last chosen for one of a room's tables. They outlast it."""

    room = models.OneToOneField(Room, models.CASCADE, primary_key=True, related_name="+")
    # Those columns of the table.
    columns = models.JSONField()

    def __str__(self) -> str:
        return f"usual terms of room {self.room_id}"


class RoomResult(models.Model):
    """How a person did in one of a room's games. It outlasts the game and its table."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="+", db_index=False)
    game = models.CharField(max_length=12)
    # Null is the game's computers together. They have won if no person has.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+", db_index=False
    )
    won = models.BooleanField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "game", "room"], name="one_room_result_a_game")
        ]
        indexes = [models.Index(fields=["room", "user", "won"], name="room_score")]

    def __str__(self) -> str:
        return f"user {self.user_id} in game {self.game}"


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

    # `ratings` sets it, except for someone who is provisional, barred, suspended or a bot.
    rank: int | None = None

    class Meta:
        db_table = "games_rating"
        indexes = [models.Index(fields=["-rating"], name="rating_order")]

    def __str__(self) -> str:
        return f"rating of user {self.user_id}"

    @property
    def name(self) -> str:
        return self.user.public_name

    @property
    def provisional(self) -> bool:
        return self.provisional_from <= timezone.now()

    @property
    def skill(self) -> glicko.Skill:
        """As of now."""
        idle = max(0, (timezone.now() - self.played_at) / RATING_PERIOD)
        return glicko.after_idling(glicko.Skill(self.rating, self.deviation, self.volatility), idle)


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

    @property
    def points(self) -> int:
        """The difference of the rounded ratings, so that what is shown adds up."""
        return round(self.after) - round(self.before)
