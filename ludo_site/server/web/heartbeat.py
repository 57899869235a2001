"""A serving web process says so every few seconds: to the duels' clocks, and to the other processes."""

import threading
from collections import Counter

from games.services import uptime
from ludo_site.server import loops
from ludo_site.server.web import stream_counts
from ludo_site.server.web.events import EventStreams

# Fewer streams than this from one address are not worth telling the other processes.
CROWD = 10

# Set while the database refuses the beat, which is how a full disk shows.
failing = threading.Event()


def start(streams: EventStreams, stop: threading.Event) -> None:
    loops.start("heartbeat", beat, uptime.BEAT_SECONDS, stop)
    loops.start("census", lambda: _share_counts(streams), uptime.BEAT_SECONDS, stop)


def beat() -> None:
    try:
        uptime.beat()
    except Exception:
        failing.set()
        raise
    failing.clear()


def _share_counts(streams: EventStreams) -> None:
    counts = dict(streams.by_address)
    stream_counts.report(sum(counts.values()), {address: n for address, n in counts.items() if n >= CROWD})
    elsewhere: Counter[str] = Counter()
    for name, entry in stream_counts.processes().items():
        if name != stream_counts.this_process():
            elsewhere.update(entry.crowded)
    streams.elsewhere = elsewhere
