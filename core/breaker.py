"""Keeps requests from waiting on a service that is down."""

import logging
import threading
import time
from collections.abc import Callable
from typing import TypeVar

log = logging.getLogger(__name__)

PROBE_SECONDS = 0.25

Answer = TypeVar("Answer")


class Breaker:
    """After a failure, callers go without the service until `probe`, tried in the background, succeeds."""

    def __init__(self, service: str, probe: Callable[[], object], failure: type[Exception]) -> None:
        self.service, self.probe, self.failure = service, probe, failure
        self._prober: threading.Thread | None = None
        self._lock = threading.Lock()

    @property
    def is_open(self) -> bool:
        return self._prober is not None and self._prober.is_alive()

    def call(self, use_service: Callable[[], Answer], go_without: Callable[[], Answer]) -> Answer:
        if not self.is_open:
            try:
                return use_service()
            except self.failure as error:
                self._trip(error)
        return go_without()

    def _trip(self, error: Exception) -> None:
        with self._lock:
            if not self.is_open:
                log.warning("Going on without %s: %s", self.service, type(error).__name__)
                self._prober = threading.Thread(target=self._wait_for_service, name="probe", daemon=True)
                self._prober.start()

    def _wait_for_service(self) -> None:
        while True:
            time.sleep(PROBE_SECONDS)
            try:
                self.probe()
            except Exception:
                continue
            log.warning("Using %s again", self.service)
            return
