from celery import shared_task

from core import task_queue
from games.services import cooldowns, discarding, timers, uptime
from games.services.loading import Automatic


@shared_task
def wake(game_id: str, version: int, auto_roll: bool = False, auto_move: bool = False) -> None:
    timers.wake(game_id, version, Automatic(auto_roll, auto_move))


@task_queue.periodic(seconds=600)
def delete_discarded() -> None:
    if discarding.delete_some():
        task_queue.send("games.tasks.delete_discarded", queue=task_queue.SLOW)


@task_queue.periodic(seconds=3600)
def forget_old_delays() -> None:
    uptime.forget_old_delays()


@task_queue.periodic(seconds=3600)
def forget_old_abandonments() -> None:
    cooldowns.forget_old()
