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
            if database.is_outage(error):
                log.warning("The %s cannot use the database: %s", name, type(error).__name__)
            else:
                log.exception("The %s failed", name)
        stop.wait(seconds)


def start(name: str, work: Callable[[], object], seconds: float, stop: threading.Event) -> None:
    threading.Thread(target=run, args=[name, work, seconds, stop], name=name, daemon=True).start()
