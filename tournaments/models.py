"""Tournaments, their entrants and their matches. Until the end, ranks are worked out from the matches."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.engine.house import house_rules, to_options
from games.engine.rules import Rules
from games.models import Game
from games.typed_names import TITLE_LENGTH
from lobby.models import Gathering
from rooms.models import Participant


class Format(models.TextChoices):
    KNOCKOUT = "knockout", _("Knockout")
    ROUNDS = "rounds", _("Rounds")


class Status(models.TextChoices):
    OPEN = "open"
    RUNNING = "running"
    FINISHED = "finished"


class Stopped(models.TextChoices):
    CANCELLED = "cancelled", "Cancelled by its host"
    CLOSED = "closed", "Closed by staff"


class Out(models.TextChoices):
    LOST = "lost"
    WITHDREW = "withdrew"
    REMOVED = "removed"


class Tournament(Gathering):
    name = models.CharField(max_length=TITLE_LENGTH)
    # Null only while nobody is left to take over from a host who has gone.
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    format = models.CharField(max_length=10, choices=Format)
    turn_seconds = models.PositiveSmallIntegerField()
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    # Null if it waits for its host.
    starts_at = models.DateTimeField(null=True)
    # When its entrants were told that this time is near.
    alerted_at = models.DateTimeField(null=True)

    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    # Rises with every change, so that its matches are read once for each.
    version = models.PositiveIntegerField(default=0)
    # How many rounds there will be, which a knockout's draws work out, and the latest that has been drawn.
    rounds = models.PositiveSmallIntegerField(null=True)
    round = models.PositiveSmallIntegerField(default=0)
    # From when that round's games may begin.
    begins_at = models.DateTimeField(null=True)
    # The master's version that grades all of its games.
    weights_version = models.PositiveSmallIntegerField(null=True)
    # Blank unless it was ended early.
    stopped = models.CharField(max_length=10, choices=Stopped, blank=True)
    finished_at = models.DateTimeField(null=True)

    sets_places = True

    class Meta:
        permissions = [("close_tournament", "Can close a tournament")]
        indexes = [models.Index(fields=["status", "starts_at"], name="tournament_due")]

    def __str__(self) -> str:
        return self.name

    @property
    def is_knockout(self) -> bool:
        return self.format == Format.KNOCKOUT

    @property
    def entered(self) -> "models.QuerySet[Entrant]":
        """The entrants, less those who are out before the start."""
        return self.entrants.filter(out="") if self.status == Status.OPEN else self.entrants.all()

    @property
    def is_in_last_round(self) -> bool:
        return self.round == self.rounds

    def name_of_round(self, number: int | None = None) -> str:
        """By default, the latest that has been drawn."""
        number = number or self.round
        if self.is_knockout and number == self.rounds:
            return str(_("Final"))
        if self.is_knockout and number + 1 == self.rounds:
            return str(_("Semi-finals"))
        return _("Round %(number)d of %(rounds)d") % {"number": number, "rounds": self.rounds or number}

    def rules_for(self, players: int) -> Rules:
        """At tables of four, a game is for places, however many have come."""
        if self.seats == 2:
            return self.rule_set.rules
        options = to_options(self.rule_set.rules, self.tokens) | {"places": True}
        return house_rules(house=options, seats=players, tokens=self.tokens)


class Entrant(Participant):
    """Once the tournament has started, the row stays, since others' results depend on it.

    Someone who is out before the start keeps a row until then, so that the host can keep them out.
    """

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants", db_index=False)
    # Null for someone who has been deleted.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    # Blank while they are in.
    out = models.CharField(max_length=10, choices=Out, blank=True)
    # Stored as the tournament ends. Nobody has 1 if it has no champion, unless it was stopped.
    rank = models.PositiveSmallIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "user"], name="one_entry_a_person")]

    def __str__(self) -> str:
        return f"entrant {self.pk}"

    @property
    def is_among_strangers(self) -> bool:
        """Even a private tournament's link is passed on to many."""
        return True


class Match(models.Model):
    """One table in one round. It waits for its players, may have a game, and is then over."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="matches", db_index=False)
    # As in a MatchResult.
    round = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    going_on = models.PositiveSmallIntegerField()
    # A game is deleted with the last of its players, so only `has_begun` says that there was one.
    game = models.OneToOneField(Game, models.SET_NULL, null=True, related_name="+")
    has_begun = models.BooleanField(default=False)
    ended_at = models.DateTimeField(null=True)
    # Until its game has been graded: when that is queued again.
    grade_due = models.DateTimeField(null=True)

    # Its players, which `progress` reads with it.
    drawn: "list[MatchPlayer]"

    class Meta:
        verbose_name_plural = "matches"
        constraints = [
            models.UniqueConstraint(fields=["tournament", "round", "number"], name="one_match_a_table")
        ]
        indexes = [
            models.Index(fields=["tournament"], name="match_not_over", condition=Q(ended_at=None)),
            models.Index(fields=["grade_due"], name="match_grade_due", condition=Q(grade_due__isnull=False)),
        ]

    def __str__(self) -> str:
        return f"match {self.number} of round {self.round}"

    @property
    def state(self) -> str:
        return "over" if self.ended_at else "playing" if self.has_begun else "waiting"


class MatchPlayer(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="players")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="+", db_index=False)
    # The match's, so that the database refuses to seat anyone twice in a round.
    round = models.PositiveSmallIntegerField()
    # In its game. Null for someone who did not play.
    seat = models.PositiveSmallIntegerField(null=True)
    place = models.PositiveSmallIntegerField(null=True)
    # Its real choices in the game, and the chance that they gave up in all.
    choices = models.PositiveSmallIntegerField(default=0)
    loss = models.FloatField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entrant", "round"], name="one_match_a_round")]

    def __str__(self) -> str:
        return f"entrant {self.entrant_id} in round {self.round}"
