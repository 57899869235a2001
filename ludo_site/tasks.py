from celery import shared_task

from games.services import dispatch
from ludo_site.players.data import pruning


@shared_task
def prune() -> None:
    if pruning.prune():
        dispatch.send("ludo_site.tasks.prune", queue=dispatch.SLOW)
