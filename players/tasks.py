from core import task_queue
from players.services import pruning, reporting


@task_queue.periodic(seconds=3600)
def prune() -> None:
    if pruning.prune():
        task_queue.send("players.tasks.prune", queue=task_queue.SLOW)


@task_queue.periodic(seconds=3600)
def forget_old_reports() -> None:
    reporting.forget_old()
