"""Real Celery workers and the sweeper as threads of the web process, for a site with no Redis."""

import os
import threading
from collections.abc import Callable

from core import computing, task_queue
from ludo_site.celery import make_app
from ludo_site.server import sweeper


def start(stop: threading.Event) -> None:
    # Celery would run Django's system checks again for each worker.
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    for queue in task_queue.QUEUES:
        # An app remembers which queues it consumes, so each worker needs its own.
        app = make_app()
        app.conf.broker_transport_options = {"queue": queue}
        worker = app.WorkController(
            pool_cls="solo",
            hostname=f"{queue}@embedded",
            without_heartbeat=True,
            without_mingle=True,
            without_gossip=True,
            prefetch_multiplier=0,
            queues=[queue],
        )
        threading.Thread(target=_work, args=[queue, worker.start], name=queue, daemon=True).start()
    threading.Thread(target=sweeper.run, args=[stop], name="sweeper", daemon=True).start()


def _work(queue: str, consume: Callable[[], None]) -> None:
    if queue in task_queue.NICENESS:
        computing.use_a_child_process(task_queue.NICENESS[queue])
    consume()
