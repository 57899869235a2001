"""A serving web process says so, every few seconds."""

import logging
import threading

from django.db import close_old_connections

from games.services import uptime

log = logging.getLogger(__name__)


def run(stop: threading.Event) -> None:
    while True:
        try:
            close_old_connections()
            uptime.beat()
        except Exception:
            log.exception("A heartbeat failed")
        if stop.wait(uptime.BEAT_SECONDS):
            return
