"""A stored game. Its log of steps is the truth, and its position a cache of the log."""

import secrets
from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games.engine.house import rules_of
from games.engine.rules import CLASSIC
from games.engine.state import State, from_text
from games.origins import ORIGINS, Origin
from games.terms import Ending, Mover, Result, TakeBack

CLOCK_IS_RUNNING = Q(turn_seconds__isnull=False, finished_at=None)
# The share of a slow turn that is left when its player is reminded.
LEFT_AT_REMINDER = 0.25


def new_id() -> str:
    """Twelve characters that nobody can guess, with none that is easily misread."""
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz123456789") for _place in range(12))


class DiceSequence(models.Model):
    """The secret that fixes every roll of a game, or of all the games that share it."""

    seed = models.CharField(max_length=64, editable=False)
    commitment = models.CharField(max_length=64, editable=False)
    # Null until the one game that uses these dice is over. Shared dice have a time from the start.
    reveal_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.commitment

    @property
    def revealed_seed(self) -> str | None:
        """The seed, once no game can still use it. Nothing but the roll of a die reads `seed` itself."""
        return self.seed if self.reveal_at and self.reveal_at <= timezone.now() else None


class Game(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    origin_key = models.CharField(max_length=20)
    # `classic`, `duel` or `house`, and for `house` all the options.
    rules = models.CharField(max_length=10)
    house = models.JSONField(null=True)
    # Null in a game on one device, whose dice the browser rolls.
    dice = models.ForeignKey(DiceSequence, models.PROTECT, null=True, related_name="games")
    take_back = models.CharField(max_length=15, choices=TakeBack.choices)
    # How long the clock gives for each action. Null with no clock.
    turn_seconds = models.PositiveSmallIntegerField(null=True)
    # How long a slow game gives for each choice. Null in any other game. A slow game has no clock.
    turn_hours = models.PositiveSmallIntegerField(null=True)
    # Whether it changes its players' ratings, if they all have accounts.
    rated = models.BooleanField(default=False)
    private_until = models.DateTimeField(null=True)
    expires_at = models.DateTimeField(null=True)
    # If set, each change moves `expires_at` to this many days ahead.
    idle_days = models.PositiveSmallIntegerField(null=True)
    # The position that it began from. Blank for the usual opening.
    start = models.TextField(blank=True, default="")
    created_at = models.DateTimeField(default=timezone.now)

    version = models.PositiveIntegerField(default=0)
    # When it last moved on, which began the wait for the seat in turn. Null until then.
    played_at = models.DateTimeField(null=True)
    position = models.TextField()
    # The number of steps that stand, which is also the number of the next die.
    rolls = models.PositiveIntegerField(default=0)
    # Where each seat has dice of its own: how many of those steps each seat rolled.
    seat_rolls = models.JSONField(null=True)
    # The step at which each seat first captured, or null. Null in house games, whose position says who has.
    # Other positions cannot say it: their text decides the easy computer's moves and the puzzles' ids.
    first_captures = models.JSONField(null=True)
    # The die that waits for a choice. Of two, the first that has a move: `position` then holds both.
    die = models.PositiveSmallIntegerField(null=True)
    # The number of the step that Undo would take back.
    undo_to = models.PositiveIntegerField(null=True)
    # Whether Undo or Hint was used.
    assisted = models.BooleanField(default=False)
    # For each seat, the turns in a row that the clock played. Under a clock, null before its first roll.
    missed_turns = models.JSONField(default=list)
    # When the server acts by itself: a computer rolls, or the clock runs out.
    acts_at = models.DateTimeField(null=True)
    # When the sweeper queues the game, should nothing have happened by then.
    due_at = models.DateTimeField(null=True)
    # In a slow game: the number of the last step of which its player was reminded.
    reminded_of = models.PositiveIntegerField(null=True)

    ending = models.CharField(max_length=10, choices=Ending.choices, blank=True)
    winner = models.PositiveSmallIntegerField(null=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.CheckConstraint(name="one_pace", condition=Q(turn_seconds=None) | Q(turn_hours=None))
        ]
        indexes = [
            models.Index(fields=["due_at"], name="game_due", condition=Q(due_at__isnull=False)),
            models.Index(fields=["turn_seconds"], name="game_clocked", condition=CLOCK_IS_RUNNING),
            models.Index(fields=["created_at"], name="game_created"),
            models.Index(fields=["origin_key", "created_at"], name="game_origin_created"),
            models.Index(fields=["ending", "created_at"], name="game_ending_created"),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.id])

    @property
    def origin(self) -> Origin:
        return ORIGINS[self.origin_key]

    @property
    def mode(self) -> str:
        return self.origin.mode

    @property
    def has_clock(self) -> bool:
        return self.turn_seconds is not None

    @property
    def is_slow(self) -> bool:
        return self.turn_hours is not None

    @property
    def on_one_device(self) -> bool:
        return self.dice_id is None

    @property
    def awaits_a_first_roll(self) -> bool:
        """Whether it has a clock, and someone has yet to roll. Left at that point, it is void."""
        return None in self.missed_turns

    @property
    def turn_time(self) -> timedelta:
        """Zero if nobody's time runs out."""
        return timedelta(hours=self.turn_hours or 0, seconds=self.turn_seconds or 0)

    @property
    def waits_since(self) -> datetime:
        return self.played_at or self.created_at

    @property
    def reminds_at(self) -> datetime | None:
        """When the person in turn is reminded, in a slow game. None once they have been."""
        if self.is_slow and self.acts_at and self.reminded_of != self.rolls:
            return self.acts_at - LEFT_AT_REMINDER * self.turn_time
        return None

    @property
    def state(self) -> State:
        tokens = from_text(CLASSIC, self.position).tokens
        return from_text(rules_of(self.rules, self.house, len(tokens), len(tokens[0])), self.position)


class Seat(models.Model):
    # The unique constraint and the index below serve both foreign keys.
    game = models.ForeignKey(Game, models.CASCADE, related_name="seats", db_index=False)
    # Null for a computer, and for a person who has deleted their account.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats", db_index=False
    )
    index = models.PositiveSmallIntegerField()
    colour = models.CharField(max_length=10)
    computer = models.BooleanField(default=False)
    # Whether its person has resigned or forfeited, and a computer plays on for them.
    left = models.BooleanField(default=False)
    # Whether the others have let a computer play until its person is back.
    covered = models.BooleanField(default=False)
    # Of the computer that plays the seat.
    level = models.CharField(max_length=10, blank=True, default="")
    level_version = models.PositiveSmallIntegerField(null=True)
    # What was typed for it: on one device, or by a guest at a table.
    name = models.CharField(max_length=20, blank=True)
    # Blank while the game goes on, and where its ending gives this seat no result.
    result = models.CharField(max_length=4, choices=Result.choices, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "index"], name="one_seat_a_place")]
        indexes = [models.Index(fields=["user", "-id"], name="seat_history")]

    def __str__(self) -> str:
        return f"{self.colour} in {self.game_id}"

    @property
    def has_person(self) -> bool:
        """Whether a person plays it now."""
        return not (self.computer or self.left or self.covered)


class Step(models.Model):
    """One die, rolled and settled. A step that was taken back is kept, marked, for staff."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="steps", db_index=False)
    number = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    die = models.PositiveSmallIntegerField()
    token = models.PositiveSmallIntegerField(null=True)
    mover = models.CharField(max_length=8, choices=Mover.choices)
    # The position before the step, so that neither Undo nor drawing a step replays the game.
    before = models.TextField()
    # The game's version that brought this step, and the one that took it back.
    version = models.PositiveIntegerField()
    taken_back_in = models.PositiveIntegerField(null=True)
    created_at = models.DateTimeField(default=timezone.now)
    taken_back_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["game", "number"], condition=Q(taken_back_in=None), name="one_step_a_roll"
            )
        ]
        indexes = [models.Index(fields=["game", "version"], name="step_since")]

    def __str__(self) -> str:
        return f"step {self.number} of {self.game_id}"


class Discarded(models.Model):
    """A game whose last player has been deleted, and which waits to be deleted itself."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")

    def __str__(self) -> str:
        return f"discarded {self.game_id}"
