"""What each web process says about its live connections, kept in the cache for the others and for staff."""

import os
import socket
import time
from collections import Counter
from typing import NamedTuple

from django.core.cache import cache

KEY = "stream-counts"
SHARE_SECONDS = 2
STALE_SECONDS = 10
# Fewer connections than this from one address are not worth telling the other processes.
CROWD = 10


class Entry(NamedTuple):
    streams: int
    # The counts of the few addresses that hold many.
    crowded: dict[str, int]
    at: float


def share(by_address: dict[str, int]) -> Counter[str]:
    """Report this process's counts, and return the sum of the others'."""
    own, others = f"{socket.gethostname()}:{os.getpid()}", processes()
    others.pop(own, None)
    crowded = {address: count for address, count in by_address.items() if count >= CROWD}
    # Of two that write at once, one keeps its last entry until it writes again.
    cache.set(KEY, others | {own: Entry(sum(by_address.values()), crowded, time.time())}, STALE_SECONDS)
    return sum((Counter(other.crowded) for other in others.values()), Counter())


def processes() -> dict[str, Entry]:
    """Every live web process; or only this one, without Redis."""
    entries: dict[str, Entry] = cache.get(KEY, {})
    return {name: entry for name, entry in entries.items() if entry.at > time.time() - STALE_SECONDS}
