"""What each web process says about its open streams, kept in Redis for the others and for staff."""

import json
import os
import socket
import time
from collections import Counter
from dataclasses import asdict, dataclass
from typing import Any

import redis
from django.conf import settings

from ludo_site.server.live.opening import LiveConnections
from ludo_site.server.web import shared_cache

KEY = "ludo:stream-counts"
SHARE_SECONDS = 2
STALE_SECONDS = 10
# Fewer streams than this from one address are not worth telling the other processes.
CROWD = 10


@dataclass(frozen=True)
class Entry:
    streams: int
    # The counts of the few addresses that hold many streams.
    crowded: dict[str, int]
    at: float


_own: dict[str, Entry] = {}


def this_process() -> str:
    return f"{socket.gethostname()}:{os.getpid()}"


def share(streams: LiveConnections) -> None:
    """Report this process's counts, and learn the others'."""
    counts = dict(streams.by_address)
    crowded = {address: count for address, count in counts.items() if count >= CROWD}
    entry = _own[this_process()] = Entry(sum(counts.values()), crowded, time.time())
    _ask("hset", this_process(), json.dumps(asdict(entry)))
    _ask("expire", STALE_SECONDS)
    others = (Counter(other.crowded) for name, other in processes().items() if name != this_process())
    streams.elsewhere = sum(others, Counter())


def processes() -> dict[str, Entry]:
    """Every live web process; or only this one, without Redis."""
    entries = {}
    for name, text in (_ask("hgetall") or {}).items():
        entry = Entry(**json.loads(text))
        if entry.at > time.time() - STALE_SECONDS:
            entries[name.decode()] = entry
        else:
            _ask("hdel", name)
    return entries | _own


def _ask(command: str, *args: str | bytes | int) -> Any:
    if settings.REDIS_URL and not shared_cache.breaker.is_open:
        try:
            return getattr(shared_cache.client(), command)(KEY, *args)
        except redis.RedisError as error:
            shared_cache.breaker.trip(error)
    return None
