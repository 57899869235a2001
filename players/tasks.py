from celery import shared_task

from core import task_queue
from players.services import pruning


@shared_task
def prune() -> None:
    if pruning.prune():
        task_queue.send("players.tasks.prune", queue=task_queue.SLOW)
