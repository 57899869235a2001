"""A Celery worker for each queue: threads of the web process, or in a deployment, processes of their own."""

import logging
import os
import socket
import threading
from collections.abc import Callable
from typing import Any

from celery import signals

from core import computing, task_queue
from ludo_site.celery import app, make_app

log = logging.getLogger(__name__)

RECONNECT_SECONDS = 0.25
# A task that hangs is killed, so that it cannot hold up the other games.
TIME_LIMITS = {
    task_queue.TURNS: 15,
    task_queue.GRADES: 900,
    task_queue.REVIEWS: 900,
    task_queue.SLOW: 900,
    task_queue.MAIL: 300,
    task_queue.ALERTS: 300,
}
# The workers have nothing to tell each other.
ALONE: dict[str, Any] = {"without_heartbeat": True, "without_mingle": True, "without_gossip": True}

# Celery would run Django's system checks again for each worker.
os.environ["CELERY_SKIP_CHECKS"] = "1"


def start_threads() -> None:
    for queue in task_queue.QUEUES:
        # An app remembers which queues it consumes, so each worker needs its own.
        own = make_app()
        own.conf.broker_transport_options = {"queue": queue}
        worker = own.WorkController(
            pool_cls="solo", hostname=f"{queue}@embedded", prefetch_multiplier=0, queues=[queue], **ALONE
        )
        threading.Thread(target=_work_on_thread, args=[queue, worker.start], name=queue, daemon=True).start()


def _work_on_thread(queue: str, consume: Callable[[], None]) -> None:
    if queue in task_queue.NICENESS:
        computing.use_a_child_process(task_queue.NICENESS[queue])
    consume()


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
    signals.worker_ready.connect(lambda **_: print(f"Working on the queue {queue}", flush=True), weak=False)
    worker: Any = app.Worker
    worker(
        hostname=f"{queue}-{os.getpid()}@{socket.gethostname()}",
        queues=[queue],
        pool_cls="prefork",
        concurrency=processes,
        prefetch_multiplier=1,
        time_limit=TIME_LIMITS[queue],
        redirect_stdouts=False,
        quiet=True,
        **ALONE,
    ).start()
