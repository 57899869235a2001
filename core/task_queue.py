"""Hints to the Celery workers. The database is the truth, so a hint that is lost only costs time."""

from collections.abc import Callable
from typing import Any

from celery import current_app, shared_task
from django.db import transaction

from core.breaker import Breaker

TURNS = "turns"
# Apart from the slow work, so that a daily's grade waits behind no review.
GRADES = "grades"
# Reviews that someone is waiting for, which go ahead of all slow work.
REVIEWS = "reviews"
SLOW = "slow"
# Apart from the others, so that a stalled mail server holds up nothing else.
MAIL = "mail"
ALERTS = "alerts"
QUEUES = (TURNS, GRADES, REVIEWS, SLOW, MAIL, ALERTS)
# Where processes compete for a core, moves come first, then what a player waits for, and then the rest.
NICENESS = {GRADES: 5, REVIEWS: 5, SLOW: 10}

# For each periodic task, the seconds between its runs, and its queue.
PERIODIC: dict[str, tuple[int, str]] = {}


def periodic(seconds: int, queue: str = SLOW) -> Callable[[Callable[[], None]], Any]:
    """In an app's tasks.py, makes a task that every sweeper starts. It must be safe to run twice at once."""

    def declare(work: Callable[[], None]) -> Any:
        PERIODIC[f"{work.__module__}.{work.__name__}"] = (seconds, queue)
        return shared_task(work)

    return declare


def send(task: str, *args: str | int, queue: str, countdown: float = 0) -> bool:
    """Queue a task now, and say whether the broker took it. While the broker is down, this costs nothing."""

    def publish() -> bool:
        current_app.send_task(task, args, queue=queue, countdown=countdown or None, retry=False)
        return True

    return _breaker.call(publish, lambda: False)


def after_commit(task: str, *args: str | int, queue: str, countdown: float = 0) -> None:
    transaction.on_commit(lambda: send(task, *args, queue=queue, countdown=countdown))


def waiting(queue: str) -> int | None:
    """How many tasks no worker has taken yet, or None if the broker is down."""
    return _breaker.call(lambda: _length(queue), lambda: None)


def _length(queue: str) -> int:
    with current_app.connection_for_write() as broker:
        channel: Any = broker.default_channel
        return int(channel.queue_declare(queue).message_count)


_breaker = Breaker("the task broker", lambda: _length(TURNS), Exception)
