"""A web process says every few seconds that it is serving, and at once when it has kept players waiting."""

import asyncio
import logging
import threading
import time
from datetime import datetime, timedelta

from django.utils import timezone

from games.services import uptime
from ludo_site.server import loops
from ludo_site.server.web.admission import Admission

log = logging.getLogger(__name__)

CHECK_SECONDS = 0.25
# An event loop that has not answered for this long is reading no requests either.
LOOP_SECONDS = 2

# Set while the database refuses the beat, which is how a full disk shows.
failing = threading.Event()
_last_beat: datetime | None = None


def start(admission: Admission, stop: threading.Event) -> None:
    """Call this on the event loop."""
    loop, next_beat, checked = asyncio.get_running_loop(), 0.0, time.monotonic()

    def check() -> None:
        nonlocal next_beat, checked
        try:
            late = asyncio.run_coroutine_threadsafe(admission.take_delays(), loop).result(LOOP_SECONDS)
        except TimeoutError:
            late = {}
        # This also notices that the whole process was paused.
        if time.monotonic() - checked > LOOP_SECONDS:
            late[uptime.WHOLE_SITE] = min(checked, late.get(uptime.WHOLE_SITE, checked))
        try:
            if late or time.monotonic() >= next_beat:
                next_beat = time.monotonic() + uptime.BEAT_SECONDS
                beat({game: _on_the_clock(since) for game, since in late.items()})
                admission.clocked_games = uptime.clocked_games()
        finally:
            checked = time.monotonic()
        if uptime.WHOLE_SITE in late and admission.clocked_games:
            log.warning("Overloaded: no clock runs out until requests are answered in time again")

    loops.start("heartbeat", check, CHECK_SECONDS, stop)


def beat(late_since: dict[str, datetime] | None = None) -> None:
    global _last_beat
    late_since = late_since or {}
    if failing.is_set() and _last_beat:
        # While this process could not write, it refused moves, even if the others were well.
        late_since[uptime.WHOLE_SITE] = _last_beat
    try:
        uptime.beat(late_since, is_first=_last_beat is None)
    except Exception:
        failing.set()
        raise
    _last_beat = timezone.now()
    failing.clear()


def _on_the_clock(monotonic: float) -> datetime:
    return timezone.now() - timedelta(seconds=time.monotonic() - monotonic)
