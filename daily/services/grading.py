"""Giving each finished attempt its accuracy, on a queue of its own."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from core import task_queue
from daily.models import Attempt, Day
from daily.services import flags, scores, standings
from games.computers import review
from study.services import reviews

# How long a grading gets before it counts as lost. The wait doubles with each try, up to LONGEST_WAIT.
FIRST_WAIT = timedelta(minutes=1)
LONGEST_WAIT = timedelta(hours=6)
BATCH = 100


def queue(attempt_id: int) -> None:
    task_queue.after_commit("daily.tasks.grade", attempt_id, queue=task_queue.GRADES)


def queue_overdue() -> None:
    """Each gets a task of its own and a later turn, so a game that always fails holds up no other."""
    now = timezone.now()
    overdue = Attempt.objects.filter(grade_due__lte=now)
    for attempt_id, tries in list(overdue.order_by("grade_due").values_list("id", "grade_tries")[:BATCH]):
        wait = min(FIRST_WAIT * 2 ** min(tries + 1, 16), LONGEST_WAIT)
        if overdue.filter(id=attempt_id).update(grade_due=now + wait, grade_tries=tries + 1):
            queue(attempt_id)


def grade(attempt_id: int) -> None:
    """Does nothing for an attempt that is unfinished, already graded, or gone."""
    waiting = Attempt.objects.filter(id=attempt_id, grade_due__isnull=False)
    if not (attempt := waiting.select_related("day").first()):
        return
    seat = reviews.skill(attempt.game_id, 0, _weights_of(attempt.day))
    marks = {name: seat[name] for name in ("accuracy", "choices", "agreed")}
    skill = scores.skill(attempt.outcome, seat["accuracy"], seat["choices"])
    with transaction.atomic():
        for graded in standings.update(waiting, **marks, skill=skill, grade_due=None):
            flags.check(graded)


def _weights_of(day: Day) -> int:
    if day.weights_version is None:
        Day.objects.filter(date=day.date, weights_version=None).update(weights_version=review.WEIGHTS_VERSION)
        day.refresh_from_db(fields=["weights_version"])
    assert day.weights_version is not None
    return day.weights_version
