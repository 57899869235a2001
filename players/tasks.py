from core import task_queue
from players.services import pruning


@task_queue.periodic(seconds=3600)
def prune() -> None:
    if pruning.prune():
        task_queue.send("players.tasks.prune", queue=task_queue.SLOW)
