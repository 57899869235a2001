"""The embedded workers, in a process of their own, with tasks made for the test."""

import pytest

from stack.site import environment_with
from tests.ludo_site.operating import in_shell

SCRIPT = """
import os, threading, time
from celery import shared_task
from core import computing, task_queue
from ludo_site.server import workers

began, never, done = threading.Event(), threading.Event(), threading.Semaphore(0)

@shared_task(name="endless")
def endless():
    print("apart", computing.run(os.getpid) != os.getpid() and computing.run(os.nice, 0) > os.nice(0))
    began.set()
    never.wait()

@shared_task(name="turn")
def turn(name, earliest):
    print(f"{name} {time.time() >= earliest}\\n", end="")
    done.release()

workers.start_threads()
task_queue.send("endless", queue=task_queue.SLOW)
assert began.wait(120)
task_queue.send("turn", "paused", time.time() + 1.5, queue=task_queue.TURNS, countdown=1.5)
task_queue.send("turn", "prompt", 0, queue=task_queue.TURNS)
task_queue.send("turn", "grade", 0, queue=task_queue.GRADES)
assert all(done.acquire(timeout=60) for task in range(3))
"""


@pytest.mark.live
def test_slow_work_holds_up_no_turn_or_grade_and_a_countdown_is_kept(prepared_folder):
    said = in_shell(environment_with(LUDO_DATA_DIR=str(prepared_folder())), SCRIPT)
    assert sorted(said.splitlines()) == ["apart True", "grade True", "paused True", "prompt True"]
