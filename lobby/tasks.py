from celery import shared_task

from lobby.services import pruning


@shared_task
def prune() -> None:
    pruning.prune()
