"""Which connection follows which parts, and drawing those again after each notice."""

import asyncio
import json
import logging
import time
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

from django.utils import translation

from core.notices import Notice
from live import parts
from live.parts import PARTS, RECONNECT, Drawing, Shown
from ludo_site.server import database
from ludo_site.server.live.attendance import Attendance
from ludo_site.server.live.connections import Connection

log = logging.getLogger(__name__)

# This many parts are drawn and sent at a time, so that a crowd holds up no move for long. But a whole round
# is called at once, or the first entrants to open their games would hold up the call to the last.
AT_A_TIME = 32
URGENT_AT_A_TIME = 256
RETRY_SECONDS = 2
# How long parts that are not urgent wait, so that the players' boards go out first.
GIVE_WAY_SECONDS = 0.02


@dataclass(eq=False, slots=True)
class Subscription:
    connection: Connection
    shown: Shown
    # Of what the page has.
    stamp: str
    is_current: bool = True
    timer: asyncio.TimerHandle | None = None


@dataclass
class Lane:
    """The subscriptions that are due to be drawn, and the one thread that draws them."""

    is_urgent: bool
    # Each with its notice's `changed`, if it is due for that one notice alone.
    due: dict[Subscription, object] = field(default_factory=dict)
    has_work: asyncio.Event = field(default_factory=asyncio.Event)
    thread: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1, "drawing"))


class Hub:
    """Use it only on the event loop."""

    def __init__(self) -> None:
        self.connections: set[Connection] = set()
        self.by_topic: dict[str, list[Subscription]] = defaultdict(list)
        self.lanes = {is_urgent: Lane(is_urgent) for is_urgent in (True, False)}
        self.attendance = Attendance(self.notify)

    async def run(self) -> None:
        await asyncio.gather(*map(self._draw, self.lanes.values()), self._beat(), self.attendance.run())

    def follow(self, connection: Connection, wanted: Mapping[Shown, str]) -> None:
        """From now on it follows just these parts, of which it has these stamps."""
        self.connections.add(connection)
        for subscription in connection.subscriptions:
            self._end(subscription)
        connection.subscriptions = [Subscription(connection, *each) for each in wanted.items()]
        for subscription in connection.subscriptions:
            for topic in subscription.shown.topics(connection.page):
                self.by_topic[topic].append(subscription)
            self._make_due(subscription)
        names = {shown.name for shown in wanted}
        connection.places = {name: places for name, places in connection.places.items() if name in names}
        self.attendance.note(connection)

    def drop(self, connection: Connection) -> None:
        connection.is_open = False
        self.follow(connection, {})
        self.connections.remove(connection)

    def notify(self, notice: Notice) -> None:
        for subscription in self.by_topic.get(notice.topic, ()):
            if notice.hidden_from and subscription.connection.page.viewer.pk in notice.hidden_from:
                continue
            if notice.message:
                subscription.connection.tell(
                    json.dumps({"part": subscription.shown.name, "message": notice.message})
                )
            elif notice.page and notice.page == subscription.connection.id and subscription.stamp.isdigit():
                subscription.stamp = notice.stamp
            else:
                self._make_due(subscription, notice.changed)

    def draw_all(self) -> None:
        for connection in self.connections:
            for subscription in connection.subscriptions:
                self._make_due(subscription)

    def close_all(self) -> None:
        for connection in self.connections:
            connection.close()

    def _make_due(self, subscription: Subscription, changed: object = None) -> None:
        lane = self.lanes[PARTS[subscription.shown.name].is_urgent]
        lane.due[subscription] = None if subscription in lane.due else changed
        lane.has_work.set()

    def _end(self, subscription: Subscription) -> None:
        subscription.is_current = False
        self._draw_again_in(subscription, None)
        for topic in subscription.shown.topics(subscription.connection.page):
            self.by_topic[topic].remove(subscription)
            if not self.by_topic[topic]:
                del self.by_topic[topic]

    def _draw_again_in(self, subscription: Subscription, seconds: float | None) -> None:
        if subscription.timer:
            subscription.timer.cancel()
        later = asyncio.get_running_loop().call_later
        subscription.timer = None if seconds is None else later(seconds, self._make_due, subscription)

    async def _draw(self, lane: Lane) -> None:
        """A lane that is not urgent rests for as long as it has worked."""
        loop, size = asyncio.get_running_loop(), URGENT_AT_A_TIME if lane.is_urgent else AT_A_TIME
        while await lane.has_work.wait():
            if not lane.is_urgent:
                await asyncio.sleep(GIVE_WAY_SECONDS)
            lane.has_work.clear()
            # A page that is leaving has closed by now, and its parts must still hear of that.
            due = [
                (each, changed)
                for each, changed in lane.due.items()
                if each.is_current or each.connection.page.state == "leaving"
            ]
            lane.due.clear()
            shared: dict[Hashable, Any] = {}
            for first in range(0, len(due), size):
                began, some = time.monotonic(), due[first : first + size]
                for each in await loop.run_in_executor(lane.thread, _drawn, some, shared):
                    self._show(*each)
                if not lane.is_urgent:
                    await asyncio.sleep(time.monotonic() - began)

    def _show(self, subscription: Subscription, drawing: Drawing | None, news: str | None) -> None:
        connection = subscription.connection
        if not subscription.is_current:
            return
        self._draw_again_in(subscription, drawing.again_in if drawing else RETRY_SECONDS)
        if drawing is None:
            return
        subscription.stamp = drawing.stamp
        if drawing.go == RECONNECT:
            connection.close()
        elif news:
            connection.tell(news)
        if drawing.places != connection.places.get(subscription.shown.name, ()):
            connection.places[subscription.shown.name] = drawing.places
            self.attendance.note(connection)

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(0.5)
            now = time.monotonic()
            for connection in self.connections:
                if connection.next_beat <= now:
                    connection.beat(now)


def _drawn(
    due: Iterable[tuple[Subscription, object]], shared: dict[Hashable, Any]
) -> list[tuple[Subscription, Drawing | None, str | None]]:
    """On a lane's thread. Each has its drawing and its message, or no drawing if that failed."""
    database.refresh()
    drawn: list[tuple[Subscription, Drawing | None, str | None]] = []
    with parts.sharing(shared):
        for each, changed in due:
            page, stamp = each.connection.page_now(), each.stamp
            if translation.get_language() != page.language:
                translation.activate(page.language)
            try:
                drawing = each.shown.draw(page, stamp, changed)
                drawn.append((each, drawing, each.shown.news(drawing, stamp)))
            except Exception as error:
                database.log_failure(log, f"live part {each.shown.name}", error)
                drawn.append((each, None, None))
    return drawn
