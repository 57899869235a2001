"""The embedded workers, in a process of their own, with tasks made for the test."""

import pytest

from ludo_site.server.local.stack import environment_with
from tests.ludo_site.operating import in_shell

SCRIPT = """
import threading, time
from celery import shared_task
from core import task_queue
from ludo_site.server import embedded

began, never, done = threading.Event(), threading.Event(), threading.Semaphore(0)

@shared_task(name="endless")
def endless():
    began.set()
    never.wait()

@shared_task(name="turn")
def turn(name, earliest):
    print(name, time.time() >= earliest)
    done.release()

embedded.start(threading.Event())
task_queue.send("endless", queue=task_queue.SLOW)
assert began.wait(120)
task_queue.send("turn", "paused", time.time() + 1.5, queue=task_queue.TURNS, countdown=1.5)
task_queue.send("turn", "prompt", 0, queue=task_queue.TURNS)
assert done.acquire(timeout=60) and done.acquire(timeout=60)
"""


@pytest.mark.live
def test_slow_work_holds_up_no_turn_and_a_countdown_is_kept(tmp_path):
    said = in_shell(environment_with(LUDO_DATA_DIR=str(tmp_path)), SCRIPT)
    assert sorted(said.splitlines()) == ["paused True", "prompt True"]
