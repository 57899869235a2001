"""The one loop that re-queues overdue turns and starts the periodic work."""

import threading
import time

from core import task_queue
from games.services import timers
from ludo_site.server import loops

SWEEP_SECONDS = 0.5
# With this many turns queued, overdue games are waiting and not lost. Copies would only lengthen the queue.
LONG_QUEUE = 100

# Seconds between runs. Each task does no harm when several sweepers start it at once.
PERIODIC = {
    "accounts.tasks.send_mail": 5,
    "daily.tasks.publish_days": 600,
    "daily.tasks.grade_waiting": 60,
    "games.tasks.delete_discarded": 600,
    "lobby.tasks.prune": 3600,
    "players.tasks.prune": 3600,
}
OWN_QUEUES = {"accounts.tasks.send_mail": task_queue.MAIL}


def run(stop: threading.Event) -> None:
    next_run = dict.fromkeys(PERIODIC, 0.0)

    def sweep() -> None:
        # A sweep puts its games off for a while, which would only delay them once the broker is back.
        queued = task_queue.waiting(task_queue.TURNS)
        if queued is None:
            return
        if queued < LONG_QUEUE:
            timers.sweep()
        for task, seconds in PERIODIC.items():
            queue = OWN_QUEUES.get(task, task_queue.SLOW)
            if time.monotonic() >= next_run[task] and task_queue.send(task, queue=queue):
                next_run[task] = time.monotonic() + seconds

    loops.run("sweeper", sweep, SWEEP_SECONDS, stop)
