"""The embedded site's task broker: kombu's in-memory one, whose workers sleep until a task is sent.

Polling often enough for a computer's prompt reply used more processor time than the games did.
"""

import threading
from typing import Any

from celery import signals
from kombu.transport import memory

_sent = threading.Condition()


class Transport(memory.Transport):
    tasks_sent = 0

    def drain_events(self, connection: Any, timeout: float | None = None) -> None:
        seen = Transport.tasks_sent
        try:
            super().drain_events(connection, timeout=0)
        except TimeoutError:
            with _sent:
                _sent.wait_for(lambda: Transport.tasks_sent != seen, timeout)
            # The worker then asks again.
            raise


@signals.after_task_publish.connect
def _wake_workers(**signal: object) -> None:
    with _sent:
        Transport.tasks_sent += 1
        _sent.notify_all()
