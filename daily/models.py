"""Days, attempts, what keeps their leaderboards quick, and rooms' settled months. A lower score is better."""

import datetime as dt

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import DiceSequence, Game
from rooms.models import Room

ONE_DAY = dt.timedelta(days=1)
# How long after its date a day stays open, for the games that were begun on it.
OVERTIME = dt.timedelta(hours=1)


def start_of(date: dt.date) -> dt.datetime:
    return dt.datetime.combine(date, dt.time(), dt.UTC)


def close_of(date: dt.date) -> dt.datetime:
    return start_of(date) + ONE_DAY + OVERTIME


class Day(models.Model):
    """A row exists before its date comes, so anything shown to people goes through `services.days`."""

    date = models.DateField(primary_key=True)
    number = models.IntegerField(unique=True)
    dice = models.OneToOneField(DiceSequence, models.PROTECT, related_name="day")
    level_version = models.PositiveSmallIntegerField()
    # Fixed by the day's first grading.
    weights_version = models.PositiveSmallIntegerField(null=True)

    def __str__(self) -> str:
        return self.date.isoformat()

    @property
    def closes_at(self) -> dt.datetime:
        return close_of(self.date)

    @property
    def is_closed(self) -> bool:
        return self.closes_at <= timezone.now()


class AttemptResult(models.TextChoices):
    WON = "won", _("Won")
    LOST = "lost", _("Lost")
    RESIGNED = "resigned", _("Resigned")
    EXPIRED = "expired", _("Not finished")


PLAYED_OUT = (AttemptResult.WON, AttemptResult.LOST)


class Attempt(models.Model):
    """A player's one game of a day. Only `services.standings` may change `listed`, `score` or `skill`."""

    day = models.ForeignKey(Day, models.PROTECT, related_name="attempts", db_index=False)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="daily_attempts", db_index=False
    )
    game = models.OneToOneField(Game, models.CASCADE, related_name="attempt")
    # False once it has come from a guest into an account that already existed.
    ranked = models.BooleanField(default=True)
    # Blank unless staff have struck the result.
    strike_reason = models.CharField(max_length=300, blank=True)
    # Whether its player has yet to be told of the strike.
    strike_is_news = models.BooleanField(default=False)

    # Blank and null while the game goes on.
    outcome = models.CharField(max_length=8, choices=AttemptResult, blank=True)
    rolls = models.PositiveIntegerField(null=True)
    distance = models.PositiveSmallIntegerField(null=True)
    score = models.PositiveIntegerField(null=True)
    # A digest of the positions played through, which is equal for equal games.
    moves = models.CharField(max_length=32, blank=True)

    # When `grade_waiting` queues it, should it still be ungraded by then.
    grade_due = models.DateTimeField(null=True)
    grade_tries = models.PositiveIntegerField(default=0)
    accuracy = models.FloatField(null=True)
    choices = models.PositiveSmallIntegerField(null=True)
    agreed = models.PositiveSmallIntegerField(null=True)
    # Null where the game does not qualify for the skill boards.
    skill = models.PositiveSmallIntegerField(null=True)

    # Whether the boards show it, and so whether the tallies count it.
    listed = models.BooleanField(default=False)

    class Meta:
        verbose_name = "daily result"
        default_permissions = ["view"]
        permissions = [("strike_attempt", "Can strike and restore a daily result")]
        constraints = [models.UniqueConstraint(fields=["user", "day"], name="one_attempt_a_day")]
        indexes = [
            models.Index(fields=["day", "score", "id"], name="attempt_results", condition=Q(listed=True)),
            models.Index(fields=["day", "skill", "id"], name="attempt_skill", condition=Q(listed=True)),
            models.Index(fields=["day", "id"], name="attempt_of_day"),
            models.Index(fields=["day", "moves"], name="attempt_moves"),
            models.Index(fields=["id"], name="attempt_struck", condition=Q(strike_reason__gt="")),
            models.Index(fields=["grade_due"], name="attempt_ungraded", condition=Q(grade_due__isnull=False)),
        ]

    def __str__(self) -> str:
        return f"{self.day_id}, game {self.game_id}"

    @property
    def has_too_few_choices(self) -> bool:
        """Whether it was played to the end and graded, and its accuracy still cannot rank it."""
        return self.outcome in PLAYED_OUT and self.grade_due is None and self.skill is None


class Week(models.Model):
    """A listed player's skill over the seven days that end on `date`, which may be still to come."""

    date = models.DateField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="daily_weeks", db_index=False
    )
    score = models.PositiveSmallIntegerField()
    days = models.PositiveSmallIntegerField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["user", "date"], name="one_week_a_day")]
        indexes = [models.Index(fields=["date", "score", "id"], name="week_board")]

    def __str__(self) -> str:
        return f"week to {self.date}"


class LeaderboardKind(models.TextChoices):
    RESULTS = "results", _("Results")
    SKILL = "skill", _("Skill")
    WEEK = "week", _("7-day skill")


class Tally(models.Model):
    """How many listed players have one score. A rank is a sum of these, however many have played."""

    date = models.DateField()
    board = models.CharField(max_length=7, choices=LeaderboardKind)
    score = models.PositiveIntegerField()
    players = models.IntegerField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["date", "board", "score"], name="one_tally_a_score")]

    def __str__(self) -> str:
        return f"{self.players} on {self.score}"


class Suspicion(models.TextChoices):
    SAME_MOVES = "same_moves", "The same moves as another player"
    TOO_GOOD = "too_good", "Agrees with the master too often"


class Flag(models.Model):
    """A game that staff should check. It changes nothing by itself."""

    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="flags", db_index=False)
    kind = models.CharField(max_length=10, choices=Suspicion)
    evidence = models.CharField(max_length=200)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ["view"]
        constraints = [models.UniqueConstraint(fields=["attempt", "kind"], name="one_flag_a_kind")]
        indexes = [models.Index(fields=["kind", "id"], name="flag_of_kind")]

    def __str__(self) -> str:
        return self.get_kind_display()


class MonthEntry(models.Model):
    """One member's part in a settled month. It outlasts their account, since others' points depend on it."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="entries", db_index=False)
    # Its first day.
    month = models.DateField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="league_months"
    )
    # By "YYYY-MM-DD", their place among all the members' games, with those that a moderator has ruled out.
    places = models.JSONField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["room", "month", "user"], name="one_entry_a_month")]

    def __str__(self) -> str:
        return f"entry in room {self.room_id} for {self.month:%Y-%m}"
