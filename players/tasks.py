from celery import shared_task

from core import task_queue
from players.services import old_names, pruning, reporting


@task_queue.periodic(seconds=3600)
def prune() -> None:
    if pruning.prune():
        task_queue.send("players.tasks.prune", queue=task_queue.SLOW)


@task_queue.periodic(seconds=3600)
def forget_old_reports() -> None:
    reporting.forget_old()


@task_queue.periodic(seconds=86400)
def screen_names() -> None:
    screen_names_after(0)


@shared_task
def screen_names_after(user_id: int) -> None:
    if last := old_names.screen(user_id):
        task_queue.send("players.tasks.screen_names_after", last, queue=task_queue.SLOW)
