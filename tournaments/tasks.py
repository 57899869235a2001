from contextlib import suppress

from celery import shared_task

from core import task_queue
from core.refusals import Expired, NotFound
from tournaments.services import grading, hosting, rounds


@task_queue.periodic(seconds=2, queue=task_queue.TURNS)
def advance_due() -> None:
    # Each has a task of its own, so that one that fails holds up no other.
    for code in rounds.due():
        task_queue.send("tournaments.tasks.advance", code, queue=task_queue.TURNS)


@shared_task
def advance(code: str) -> None:
    with suppress(Expired, NotFound):
        rounds.advance(code)


@shared_task
def grade(match_id: int) -> None:
    grading.grade(match_id)


@task_queue.periodic(seconds=20)
def grade_waiting() -> None:
    grading.queue_overdue()


@task_queue.periodic(seconds=3600)
def prune() -> None:
    hosting.prune()
