"""Keeps the record of presence for the pages that this process holds, in one write for many."""

import asyncio
import logging
import secrets
import time
from collections import Counter
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime, timedelta

from django.utils import timezone

from accounts import presence
from accounts.presence import Stay
from core.notices import Notice
from ludo_site.server import database
from ludo_site.server.live.connections import Connection

log = logging.getLogger(__name__)

# Those who come or go are written at once. Those who stay wait this long at most.
WRITE_SECONDS = 1


class Attendance:
    def __init__(self, notify: Callable[[Notice], None]) -> None:
        self.notify = notify
        self.process = secrets.token_hex(4)
        # How many connections hold each, since a person may have several tabs.
        self.tabs: Counter[Stay] = Counter()
        # When each was last heard from, or None if they have gone.
        self.unwritten: dict[Stay, datetime | None] = {}
        self.has_news = asyncio.Event()

    def note(self, connection: Connection) -> None:
        """Call this when its page has been heard from, or its places or its state may have changed."""
        page, before = connection.page, connection.held
        offered = {place for places in connection.places.values() for place in places}
        connection.held = tuple(filter(page.counts_at, offered))
        heard_at = timezone.now() - timedelta(seconds=time.monotonic() - connection.heard_at)
        for place in {*before, *connection.held}:
            assert page.viewer.pk
            stay = Stay(page.viewer.pk, place)
            self.tabs[stay] += (place in connection.held) - (place in before)
            if place in connection.held:
                self.unwritten[stay] = heard_at
            elif not self.tabs[stay]:
                del self.tabs[stay]
                # Otherwise it lapses by itself, and going from one page to another is no absence.
                if place.needs_view:
                    self.unwritten[stay] = None
            if (place in connection.held) != (place in before):
                connection.next_beat = 0
                self.has_news.set()

    async def run(self) -> None:
        thread, checked_at = ThreadPoolExecutor(1, "presence"), timezone.now()
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.has_news.wait(), WRITE_SECONDS)
            self.has_news.clear()
            changes, self.unwritten, now = self.unwritten, {}, timezone.now()
            try:
                lapsed = await asyncio.wrap_future(thread.submit(self._write, changes, checked_at, now))
            except Exception as error:
                database.log_failure(log, "record of presence", error)
                self.unwritten = changes | self.unwritten
                continue
            checked_at = now
            for place in lapsed:
                self.notify(Notice(place))

    def _write(self, changes: dict[Stay, datetime | None], since: datetime, now: datetime) -> Collection[str]:
        """Returns the places at which someone has lapsed meanwhile, which nothing else announces."""
        database.refresh()
        for stay, heard_at in changes.items():
            if heard_at is None:
                presence.leave(*stay, by=self.process)
        if heard := {stay: heard_at for stay, heard_at in changes.items() if heard_at}:
            presence.note(heard, by=self.process)
        return presence.lapsed(since, now)
