"""Runs jobs in child processes, replaces any that dies, and stops them all when it ends.

`worker` needs this, and `serve` uses it too. uvicorn's own `workers` would outlive a parent that is killed,
and keep the port; and they cannot use the server of `web_server`, which ends the event streams on stopping.
"""

import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Mapping
from multiprocessing.process import BaseProcess

from django.db import connections

log = logging.getLogger(__name__)

Job = Callable[[], object]

CHECK_SECONDS = 0.2
# How long a child gets to finish what it is doing.
STOP_SECONDS = 10
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def run(jobs: Mapping[str, Job]) -> None:
    """Return after SIGINT or SIGTERM. It forks, so the caller must have started no thread."""
    signals: list[int] = []
    for how in _STOP_SIGNALS:
        signal.signal(how, lambda number, frame: signals.append(number))
    connections.close_all()
    children = {name: _start(name, job) for name, job in jobs.items()}
    while not signals:
        for name, child in children.items():
            if not child.is_alive():
                log.error("The process %r ended with status %s, and is being replaced", name, child.exitcode)
                _kill_group(child)
                children[name] = _start(name, jobs[name])
        time.sleep(CHECK_SECONDS)
    for child in children.values():
        child.terminate()
    deadline = time.monotonic() + STOP_SECONDS
    for child in children.values():
        child.join(max(0, deadline - time.monotonic()))
        _kill_group(child)


def _start(name: str, job: Job) -> BaseProcess:
    child = multiprocessing.get_context("fork").Process(target=_work, args=[job, os.getpid()], name=name)
    # Until the child has dropped this process's handlers, a signal to it would be lost.
    signal.pthread_sigmask(signal.SIG_BLOCK, _STOP_SIGNALS)
    child.start()
    signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOP_SIGNALS)
    return child


def _work(job: Job, parent: int) -> None:
    # In a group of its own, a child gets Ctrl-C once, from its parent, and can be killed with its pool.
    os.setsid()
    for how in _STOP_SIGNALS:
        signal.signal(how, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOP_SIGNALS)
    threading.Thread(target=_die_with, args=[parent], name="parent check", daemon=True).start()
    job()


def _die_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(CHECK_SECONDS)
    os.killpg(os.getpid(), signal.SIGKILL)


def _kill_group(child: BaseProcess) -> None:
    assert child.pid is not None
    try:
        os.killpg(child.pid, signal.SIGKILL)
    except (ProcessLookupError, PermissionError):
        child.kill()
