from celery import shared_task

from core import task_queue
from skill.services import counting, scanning


@shared_task
def count(seat_id: int) -> None:
    counting.count(seat_id)


@task_queue.periodic(seconds=10)
def catch_up() -> None:
    if counting.count_overdue():
        scanning.scan()
