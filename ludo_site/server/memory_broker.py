"""Kombu's in-memory broker, changed so that an idle worker sleeps on its queue instead of polling it."""

from typing import Any

from kombu.transport import memory


class Channel(memory.Channel):
    def _get(self, queue: str, timeout: float | None = None) -> Any:
        # Blocking would starve a second queue, but each embedded worker has just one.
        return self._queue_for(queue).get(timeout=2)


class Transport(memory.Transport):
    Channel = Channel
    polling_interval = 0.001
