"""Background loops that keep running when their work fails."""

import logging
import threading
from collections.abc import Callable

from ludo_site.server import database

log = logging.getLogger(__name__)


def run(name: str, work: Callable[[], object], seconds: float, stop: threading.Event) -> None:
    while not stop.is_set():
        try:
            database.refresh()
            work()
        except Exception as error:
            database.log_failure(log, name, error)
        stop.wait(seconds)


def start(name: str, work: Callable[[], object], seconds: float, stop: threading.Event) -> None:
    threading.Thread(target=run, args=[name, work, seconds, stop], name=name, daemon=True).start()
