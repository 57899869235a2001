"""A web process says every few seconds that it is serving, and at once when it has kept players waiting."""

import asyncio
import logging
import threading
import time

from games.services import uptime
from ludo_site.server import loops
from ludo_site.server.web.admission import Admission

log = logging.getLogger(__name__)

CHECK_SECONDS = 0.25
# An event loop that does not answer in this time is reading no requests either.
LOOP_SECONDS = 2

# Set while the database refuses the beat, which is how a full disk shows.
failing = threading.Event()


def start(admission: Admission, stop: threading.Event) -> None:
    """Call this on the event loop."""
    loop, next_beat = asyncio.get_running_loop(), 0.0

    def check() -> None:
        nonlocal next_beat
        try:
            was_late = asyncio.run_coroutine_threadsafe(admission.has_been_late(), loop).result(LOOP_SECONDS)
        except TimeoutError:
            was_late = True
        if was_late or time.monotonic() >= next_beat:
            next_beat = time.monotonic() + uptime.BEAT_SECONDS
            beat(was_late)
            admission.clocked_games = uptime.clocked_games()
        if was_late and admission.clocked_games:
            log.warning("Overloaded: no clock runs out until requests are answered in time again")

    loops.start("heartbeat", check, CHECK_SECONDS, stop)


def beat(was_late: bool = False) -> None:
    try:
        # While this process could not write, it refused moves, even if the others were well.
        uptime.beat(after_a_break=was_late or failing.is_set())
    except Exception:
        failing.set()
        raise
    failing.clear()
