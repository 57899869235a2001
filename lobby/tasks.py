from core import task_queue
from lobby.services import pruning


@task_queue.periodic(seconds=3600)
def prune() -> None:
    pruning.prune()
