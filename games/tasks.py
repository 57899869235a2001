from celery import shared_task

from core import task_queue
from games.services import discarding, timers


@shared_task
def wake(game_id: str, version: int) -> None:
    timers.wake(game_id, version)


@task_queue.periodic(seconds=600)
def delete_discarded() -> None:
    if discarding.delete_some():
        task_queue.send("games.tasks.delete_discarded", queue=task_queue.SLOW)
