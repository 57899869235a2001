"""Working out each player's accuracy in a match, on the slow queue."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from core import task_queue
from study.services import reviews
from tournaments.models import Match, MatchPlayer, Tournament
from tournaments.services.changes import hold

# A grading that is lost or fails is tried again after this, or after the game's age if that is longer.
FIRST_WAIT = timedelta(seconds=20)
BATCH = 100


def queue(match: Match) -> None:
    """The caller saves the match."""
    now = timezone.now()
    match.grade_due = now + max(FIRST_WAIT, now - (match.ended_at or now))
    task_queue.after_commit("tournaments.tasks.grade", match.pk, queue=task_queue.SLOW)


def queue_overdue() -> None:
    overdue = Match.objects.filter(grade_due__lte=timezone.now())
    for match in overdue.order_by("grade_due")[:BATCH]:
        queue(match)
        overdue.filter(pk=match.pk).update(grade_due=match.grade_due)


def grade(match_id: int) -> None:
    """Does nothing for a match that has been graded."""
    waiting = Match.objects.filter(pk=match_id, grade_due__isnull=False)
    if (match := waiting.select_related("tournament").first()) is None:
        return
    players, weights = list(match.players.all()), match.tournament.weights_version
    for player in players:
        if match.game_id and weights and player.seat is not None:
            skill = reviews.skill(match.game_id, player.seat, weights)
            player.choices, player.loss = skill["choices"], skill["choices"] * (skill["mean_loss"] or 0)
    with transaction.atomic():
        hold(Tournament.objects.filter(pk=match.tournament_id))
        MatchPlayer.objects.bulk_update(players, ["choices", "loss"])
        waiting.update(grade_due=None)
