"""The one loop that re-queues overdue turns and starts the periodic work."""

import threading
import time

from django.utils.module_loading import autodiscover_modules

from core import task_queue
from games.services import timers
from ludo_site.server import loops

SWEEP_SECONDS = 0.5
# With this many turns queued, overdue games are waiting and not lost. Copies would only lengthen the queue.
LONG_QUEUE = 100


def run(stop: threading.Event) -> None:
    autodiscover_modules("tasks")
    next_run = dict.fromkeys(task_queue.PERIODIC, 0.0)

    def sweep() -> None:
        if time.monotonic() < min(next_run.values()) and not timers.has_overdue():
            return
        # A sweep postpones its games, which would only delay them once the broker is back.
        queued = task_queue.waiting(task_queue.TURNS)
        if queued is None:
            return
        if queued < LONG_QUEUE:
            timers.sweep()
        for task, (seconds, queue) in task_queue.PERIODIC.items():
            if time.monotonic() >= next_run[task] and task_queue.send(task, queue=queue):
                next_run[task] = time.monotonic() + seconds

    loops.run("sweeper", sweep, SWEEP_SECONDS, stop)
