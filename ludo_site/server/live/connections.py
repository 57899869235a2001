"""The two kinds of live connection: a page's WebSocket, and the event stream that a bot reads."""

import asyncio
import gzip
import json
import time
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from accounts.presence import Place
from live.pages import Page
from ludo_site.server.web.asgi_types import Message, Send

if TYPE_CHECKING:
    from ludo_site.server.live.hub import Subscription

# A reader that is this far behind has stopped reading. It catches up when it connects again.
MOST_UNSENT = 64


class Connection:
    """Sends messages in order, and never makes the sender wait for a slow reader."""

    __slots__ = (
        "heard_at",
        "held",
        "is_open",
        "next_beat",
        "page",
        "places",
        "send",
        "subscriptions",
        "unsent",
    )

    # The page's name for itself, which its requests also give.
    id = ""
    seconds_between_beats: float
    heartbeat: Message
    ending: Message

    def __init__(self, page: Page, send: Send) -> None:
        self.page, self.send = page, send
        self.is_open = True
        self.unsent: list[Message] = []
        self.subscriptions: list[Subscription] = []
        # The places that each part gives it, by the part's name, and those that now count.
        self.places: dict[str, tuple[Place, ...]] = {}
        self.held: tuple[Place, ...] = ()
        self.heard_at = time.monotonic()
        self.next_beat = self.heard_at + self.seconds_between_beats

    def page_now(self) -> Page:
        """A line can die without closing, so a page that is too silent to be present is not looking."""
        silence = time.monotonic() - self.heard_at
        if self.page.state == "looking" and any(silence > place.lasts.seconds for place in self.held):
            return replace(self.page, state="hidden")
        return self.page

    def tell(self, news: str) -> None:
        raise NotImplementedError

    def beat(self, now: float) -> None:
        # A page answers each heartbeat, so three of them fit in the time for which it counts as present.
        self.next_beat = now + min(
            [self.seconds_between_beats, *(place.lasts.seconds / 3 for place in self.held)]
        )
        self.put(self.heartbeat)

    def close(self) -> None:
        self.put(self.ending)
        self.is_open = False

    def put(self, message: Message) -> None:
        if not self.is_open:
            return
        if len(self.unsent) == MOST_UNSENT:
            message, self.is_open = self.ending, False
        self.unsent.append(message)
        if len(self.unsent) == 1:
            task = asyncio.create_task(self._send_all())
            _sending.add(task)
            task.add_done_callback(_sending.discard)

    async def _send_all(self) -> None:
        # The reader may have just gone.
        with suppress(OSError):
            while self.unsent:
                await self.send(self.unsent[0])
                del self.unsent[0]


class Socket(Connection):
    __slots__ = ("id", "takes_gzip")

    seconds_between_beats = 10
    longest_silence = 45
    heartbeat = {"type": "websocket.send", "text": ""}
    ending = {"type": "websocket.close"}

    def __init__(self, page: Page, send: Send, page_id: str, takes_gzip: bool) -> None:
        super().__init__(page, send)
        self.id, self.takes_gzip = page_id, takes_gzip

    def tell(self, news: str) -> None:
        self.put(_compressed(news) if self.takes_gzip else {"type": "websocket.send", "text": news})

    def beat(self, now: float) -> None:
        if now - self.heard_at > self.longest_silence:
            self.close()
        super().beat(now)


class EventStream(Connection):
    """Its data is only ever the stamp of its one part."""

    __slots__ = ()

    seconds_between_beats = 20
    heartbeat = {"type": "http.response.body", "body": b": heartbeat\n\n", "more_body": True}
    ending = {"type": "http.response.body"}

    def tell(self, news: str) -> None:
        update = json.loads(news)
        if update.get("go"):
            self.close()
        elif "stamp" in update:
            self.put(self.heartbeat | {"body": f"data: {update['stamp']}\n\n".encode()})


_sending: set[asyncio.Task[None]] = set()


@lru_cache(maxsize=16)
def _compressed(news: str) -> Message:
    """Once for all who get it. The protocol's own compression works, and keeps memory, for each."""
    return {"type": "websocket.send", "bytes": gzip.compress(news.encode(), compresslevel=1, mtime=0)}
