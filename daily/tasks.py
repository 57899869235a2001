from celery import shared_task

from daily.services import days, grading


@shared_task
def publish_days() -> None:
    days.publish_ahead()


@shared_task
def grade(attempt_id: int) -> None:
    grading.grade(attempt_id)


@shared_task
def grade_waiting() -> None:
    grading.queue_overdue()
