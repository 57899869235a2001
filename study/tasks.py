from celery import shared_task

from study.services import reviews


@shared_task
def review(game_id: str) -> None:
    reviews.work_out(game_id)
