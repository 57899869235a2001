"""A deployment's Celery worker for one queue."""

import logging
import os
import socket
from typing import Any

from celery import signals
from celery.worker.consumer import Consumer
from celery.worker.state import maybe_shutdown

from core import task_queue
from ludo_site.celery import app

log = logging.getLogger(__name__)

RECONNECT_SECONDS = 0.25
# A task that hangs is killed, so that it cannot hold up the other games.
TIME_LIMITS = {task_queue.TURNS: 15, task_queue.SLOW: 900, task_queue.MAIL: 300}


class PromptConsumer(Consumer):
    """Celery's own waits up to 30 seconds between attempts to reach the broker, and in the end gives up."""

    def ensure_connected(self, conn: Any) -> Any:
        conn.ensure_connection(
            lambda error, interval: log.warning("Waiting for the task broker: %s", type(error).__name__),
            interval_start=RECONNECT_SECONDS,
            interval_step=0,
            interval_max=RECONNECT_SECONDS,
            callback=maybe_shutdown,
        )
        self.first_connection_attempt = False
        return conn


def run(queue: str, processes: int) -> None:
    if queue == task_queue.SLOW:
        os.nice(10)
    # The command has run Django's checks already.
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    signals.worker_ready.connect(lambda **_: print(f"Working on the queue {queue}", flush=True), weak=False)
    worker: Any = app.Worker
    worker(
        hostname=f"{queue}-{os.getpid()}@{socket.gethostname()}",
        queues=[queue],
        pool_cls="prefork",
        concurrency=processes,
        consumer_cls=PromptConsumer,
        prefetch_multiplier=1,
        time_limit=TIME_LIMITS[queue],
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
        redirect_stdouts=False,
        quiet=True,
    ).start()
