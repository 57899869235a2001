"""The embedded site's task broker: kombu's in-memory one, whose workers sleep until their queue gets a task.

Polling often enough for a computer's prompt reply would use more processor time than the games do.
"""

import threading
import time
from typing import Any

from celery import signals
from kombu.transport import memory

from core import task_queue

# A worker shares Python's one core with the request that woke it, which should send its answer first.
SECONDS_BEFORE_STARTING = 0.005

_has_task = {queue: threading.Event() for queue in task_queue.QUEUES}


class Transport(memory.Transport):
    """For one worker on each queue, which it names in the transport option `queue`."""

    def drain_events(self, connection: Any, timeout: float | None = None, **kwargs: Any) -> None:
        assert self.client
        assert self.client.transport_options
        has_task = _has_task[self.client.transport_options["queue"]]
        has_task.clear()
        try:
            super().drain_events(connection, timeout=0)
        except TimeoutError:
            if has_task.wait(timeout):
                time.sleep(SECONDS_BEFORE_STARTING)
            # The worker then asks again.
            raise


@signals.after_task_publish.connect
def _wake_the_worker(routing_key: str, **signal: object) -> None:
    _has_task[routing_key].set()
