"""Hints to the Celery workers. The database is the truth, so a hint that is lost only costs time."""

import logging

from celery import current_app
from django.db import transaction

log = logging.getLogger(__name__)

TURNS = "turns"
SLOW = "slow"


def send(task: str, *args: str | int, queue: str, countdown: float = 0) -> bool:
    """Queue a task now, and say whether the broker took it."""
    try:
        current_app.send_task(task, args, queue=queue, countdown=countdown or None, retry=False)
    except Exception as error:
        log.warning("Could not queue %s: %s", task, type(error).__name__)
        return False
    return True


def after_commit(task: str, *args: str | int, queue: str, countdown: float = 0) -> None:
    transaction.on_commit(lambda: send(task, *args, queue=queue, countdown=countdown))
