from chat.services import pruning
from core import task_queue


@task_queue.periodic(seconds=3600)
def prune() -> None:
    if pruning.prune():
        task_queue.send("chat.tasks.prune", queue=task_queue.SLOW)
