from contextlib import suppress

from celery import shared_task

from core import task_queue
from core.refusals import NotFound
from study.services import reviews


@shared_task
def review(game_id: str) -> None:
    if reviews.is_given_up(game_id):
        task_queue.send("study.tasks.work_out", game_id, queue=task_queue.SLOW)
    else:
        work_out(game_id)


@shared_task
def work_out(game_id: str) -> None:
    # The game may have been deleted meanwhile.
    with suppress(NotFound):
        reviews.work_out(game_id)
