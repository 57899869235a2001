"""A deployment's Celery worker for one queue."""

import logging
import os
import socket
from typing import Any

from celery import signals

from core import task_queue
from ludo_site.celery import app

log = logging.getLogger(__name__)

RECONNECT_SECONDS = 0.25
# A task that hangs is killed, so that it cannot hold up the other games.
TIME_LIMITS = {task_queue.TURNS: 15, task_queue.GRADES: 900, task_queue.SLOW: 900, task_queue.MAIL: 300}


def run(queue: str, processes: int) -> None:
    """Work until the broker is lost. The supervisor then calls this again, in a new process.

    Celery's own reconnecting has no setting for its waits, which grow to 30 seconds.
    """
    broker: Any = app.connection_for_read()
    with broker:
        broker.ensure_connection(
            lambda error, interval: log.warning("Waiting for the task broker: %s", type(error).__name__),
            interval_start=RECONNECT_SECONDS,
            interval_step=0,
        )
    os.nice(task_queue.NICENESS.get(queue, 0))
    # The command has run Django's checks already.
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    signals.worker_ready.connect(lambda **_: print(f"Working on the queue {queue}", flush=True), weak=False)
    worker: Any = app.Worker
    worker(
        hostname=f"{queue}-{os.getpid()}@{socket.gethostname()}",
        queues=[queue],
        pool_cls="prefork",
        concurrency=processes,
        prefetch_multiplier=1,
        time_limit=TIME_LIMITS[queue],
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
        redirect_stdouts=False,
        quiet=True,
    ).start()
