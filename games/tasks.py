from celery import shared_task

from games.services import reviews, timers
from games.services.matchmaking import pruning


@shared_task
def wake(game_id: str, version: int) -> None:
    timers.wake(game_id, version)


@shared_task
def review(game_id: str) -> None:
    reviews.work_out(game_id)


@shared_task
def prune_matchmaking() -> None:
    pruning.prune()
