"""Holds `/games/ID/events/` open without a thread or a database connection.

Django answers the request first, as it would any other, so the host and access checks are its own. If
it says 200, its one-event body is left open here, and each later notice is added to it.

A plain stream's data is only ever a version. The site's own pages add `?messages`, and then also get the
events `game-message` (reactions and news of a rematch) and `heartbeat`, by which they notice a dead stream.
"""

import asyncio
import re
from collections import Counter, defaultdict
from urllib.parse import parse_qs

from django.conf import settings
from django.utils.translation import gettext_noop

from core import limits
from core.refusals import RateLimited
from ludo_site.server.web.admission import until_disconnected
from ludo_site.server.web.asgi_types import App, Message, Receive, Send
from ludo_site.server.web.refusing import refuse

HEARTBEAT_SECONDS = 10
PLAIN_HEARTBEAT_SECONDS = 20
# A reader that has stopped reading still gets the latest version, but no more messages than this.
MOST_MESSAGE_BYTES = 1024
_TOO_MANY = RateLimited(
    gettext_noop("Too many games are open from your network. Please close some."), retry_after=10
)
_PATH = re.compile(r"/(?:games|tables)/(\w+)/events/")


class Stream:
    """What one reader has yet to be sent."""

    __slots__ = ("closed", "messages", "news", "version", "wants_messages")

    def __init__(self, wants_messages: bool) -> None:
        self.wants_messages = wants_messages
        self.version = -1
        self.messages = b""
        self.closed = False
        self.news = asyncio.Event()

    def tell(self, notice: int | str) -> None:
        if isinstance(notice, int):
            self.version = max(self.version, notice)
        elif self.wants_messages and len(self.messages) < MOST_MESSAGE_BYTES:
            self.messages += f"event: game-message\ndata: {notice}\n\n".encode()
        self.news.set()

    def close(self) -> None:
        self.closed = True
        self.news.set()


class EventStreams:
    def __init__(self, django: App) -> None:
        self.django = django
        self.by_game: dict[str, set[Stream]] = defaultdict(set)
        self.by_address: Counter[str] = Counter()
        # The streams that other processes hold, as they last reported.
        self.elsewhere: Counter[str] = Counter()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        match = _PATH.fullmatch(scope["path"]) if scope["method"] == "GET" else None
        if match is None:
            return await self.django(scope, receive, send)
        game_id, address = match[1], limits.network(scope["client"][0] if scope.get("client") else "")
        held = self.by_address[address] + self.elsewhere[address]
        if settings.LUDO_RATE_LIMITS and held >= limits.OPEN_STREAMS:
            return await refuse(scope, send, _TOO_MANY)
        # Subscribing before Django reads the version leaves no gap in which a change could be missed.
        stream = Stream("messages" in parse_qs(scope["query_string"].decode("latin-1"), True))
        self.by_game[game_id].add(stream)
        self.by_address[address] += 1
        try:
            version = await self._open(scope, receive, send)
            if version is not None:
                await _hold(stream, version, receive, send)
        finally:
            self.by_game[game_id].discard(stream)
            if not self.by_game[game_id]:
                del self.by_game[game_id]
            self.by_address[address] -= 1
            if not self.by_address[address]:
                del self.by_address[address]
        return None

    def deliver(self, game_id: str, notice: int | str) -> None:
        for stream in self.by_game.get(game_id, ()):
            stream.tell(notice)

    def close_all(self) -> None:
        for streams in self.by_game.values():
            for stream in streams:
                stream.close()

    async def _open(self, scope: Message, receive: Receive, send: Send) -> int | None:
        """Send Django's answer. If that is a first event, leave it open and return its version."""
        answer: list[Message] = []

        async def keep(message: Message) -> None:
            answer.append(message)

        await self.django(scope, receive, keep)
        if not answer:
            # The client left while it waited for a thread.
            return None
        start, body = answer[0], b"".join(message.get("body", b"") for message in answer[1:])
        is_stream = start["status"] == 200
        if is_stream:
            start["headers"] = [pair for pair in start["headers"] if pair[0] != b"content-length"]
        await send(start)
        await send({"type": "http.response.body", "body": body, "more_body": is_stream})
        return int(body.split()[-1]) if is_stream else None


async def _hold(stream: Stream, sent: int, receive: Receive, send: Send) -> None:
    async def close_on_disconnect() -> None:
        await until_disconnected(receive)
        stream.close()

    watcher = asyncio.create_task(close_on_disconnect())
    clock = asyncio.get_running_loop().time
    seconds = HEARTBEAT_SECONDS if stream.wants_messages else PLAIN_HEARTBEAT_SECONDS
    next_heartbeat = clock() + seconds
    try:
        while not stream.closed:
            try:
                async with asyncio.timeout_at(next_heartbeat):
                    await stream.news.wait()
                body = b""
            except TimeoutError:
                # Scripts never see a comment, nor an event without data.
                body = b"event: heartbeat\ndata: alive\n\n" if stream.wants_messages else b": heartbeat\n\n"
                next_heartbeat = clock() + seconds
            stream.news.clear()
            if stream.version > sent:
                sent = stream.version
                body += b"data: %d\n\n" % sent
            body, stream.messages = body + stream.messages, b""
            if body:
                await send({"type": "http.response.body", "body": body, "more_body": True})
        await send({"type": "http.response.body"})
    finally:
        watcher.cancel()
