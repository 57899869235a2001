from celery import shared_task

from core import task_queue
from daily.services import days, grading
from daily.services.leagues import settling


@task_queue.periodic(seconds=600)
def publish_days() -> None:
    days.publish_ahead()


@shared_task
def grade(attempt_id: int) -> None:
    grading.grade(attempt_id)


@task_queue.periodic(seconds=60, queue=task_queue.GRADES)
def grade_waiting() -> None:
    grading.queue_overdue()


@task_queue.periodic(seconds=60)
def settle_months() -> None:
    settling.settle_due()
