"""Long computations, kept out of the web process.

A thread that computes holds Python's lock, and so slows every request. On an embedded site, a worker thread
therefore hands such work to a child process. A deployment's workers are processes already.

`ProcessPoolExecutor` would outlive a server that is killed, and hold up one that is stopping.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

Answer = TypeVar("Answer")

_thread = threading.local()


def use_a_child_process(niceness: int) -> None:
    """From now on, this thread's calls of `run` go to a process of its own, which starts with the first."""
    _thread.child = _Child(niceness)


def run(function: Callable[..., Answer], *args: object) -> Answer:
    """`function(*args)`. All of it must pickle, and the function may not use Django."""
    child: _Child | None = getattr(_thread, "child", None)
    return child.call(function, args) if child else function(*args)


class _Child:
    def __init__(self, niceness: int) -> None:
        self.niceness = niceness
        self.process: BaseProcess | None = None

    def call(self, function: Callable[..., Any], args: tuple[object, ...]) -> Any:
        """Raises what the function raises, or EOFError if the process dies."""
        if not (self.process and self.process.is_alive()):
            self._start()
        try:
            self.pipe.send((function, args))
            answer, error = self.pipe.recv()
        except (EOFError, OSError):
            self.process = None
            raise
        if error:
            raise error
        return answer

    def _start(self) -> None:
        # A process with threads cannot safely fork.
        spawning = multiprocessing.get_context("spawn")
        self.pipe, other_end = spawning.Pipe()
        with other_end:
            self.process = spawning.Process(target=_serve, args=[other_end, self.niceness], daemon=True)
            self.process.start()


def _serve(pipe: Connection, niceness: int) -> None:
    """Ends when the parent does, which closes the pipe."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.nice(niceness)
    with suppress(EOFError, OSError):
        while True:
            function, args = pipe.recv()
            try:
                result: tuple[object, Exception | None] = function(*args), None
            except Exception as error:
                result = None, error
            pipe.send(result)
