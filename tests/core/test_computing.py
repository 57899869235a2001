import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from core import computing
from tests.live import ROOT


def test_a_thread_with_no_child_process_computes_by_itself():
    assert computing.run(os.getpid) == os.getpid()


def test_a_child_process_passes_errors_on_and_is_replaced_if_it_dies():
    with ThreadPoolExecutor(1, initializer=computing.use_a_child_process, initargs=[1]) as thread:

        def run(*call):
            return thread.submit(computing.run, *call).result()

        first = run(os.getpid)
        with pytest.raises(ValueError, match="seven"):
            run(int, "seven")
        assert run(os.getpid) == first != os.getpid()
        with pytest.raises(EOFError):
            run(os.kill, first, signal.SIGKILL)
        assert run(os.getpid) not in (first, os.getpid())


def test_a_child_process_ends_with_a_parent_that_is_killed():
    script = (
        "import os; from core import computing; computing.use_a_child_process(0); "
        "print(computing.run(abs, -7), flush=True); os.kill(os.getpid(), 9)"
    )
    # The output is read until every process that holds it has ended.
    ended = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, timeout=120)
    assert (ended.stdout, ended.stderr, ended.returncode) == (b"7\n", b"", -9)
