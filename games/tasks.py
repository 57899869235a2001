from celery import shared_task

from games.services import timers


@shared_task
def wake(game_id: str, version: int) -> None:
    timers.wake(game_id, version)
