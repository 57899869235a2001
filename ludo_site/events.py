"""Holds `/games/ID/events/` open without a thread or a database connection.

Django answers the request first, as it would any other, so the host and access checks are its own. If
it says 200, its one-event body is left open here, and each later notice is added to it.
"""

import asyncio
import re
import threading
from collections import defaultdict
from collections.abc import Awaitable, Callable
from typing import Any

from games.services import notices

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

HEARTBEAT_SECONDS = 20
_PATH = re.compile(r"/games/(\w+)/events/")


class EventStreams:
    def __init__(self, django: Callable[..., Awaitable[None]]) -> None:
        self.django = django
        self.inboxes: dict[str, set[asyncio.Queue[bytes | int]]] = defaultdict(set)
        self.listening = False

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        match = _PATH.fullmatch(scope["path"]) if scope.get("method") == "GET" else None
        if match is None:
            return await self.django(scope, receive, send)
        if not self.listening:
            self.listening = True
            loop = asyncio.get_running_loop()
            notices.listen(lambda game_id, version: loop.call_soon_threadsafe(self.deliver, game_id, version))
            threading.Thread(target=notices.relay, args=[lambda: list(self.inboxes)], daemon=True).start()
        # Subscribing before Django reads the version leaves no gap in which a change could be missed.
        inbox: asyncio.Queue[bytes | int] = asyncio.Queue()
        self.inboxes[match[1]].add(inbox)
        try:
            await self.stream(scope, receive, send, inbox)
        finally:
            self.inboxes[match[1]].discard(inbox)
            if not self.inboxes[match[1]]:
                del self.inboxes[match[1]]

    def deliver(self, game_id: str, notice: int | str) -> None:
        for inbox in self.inboxes.get(game_id, ()):
            inbox.put_nowait(
                f"event: aside\ndata: {notice}\n\n".encode() if isinstance(notice, str) else notice
            )

    async def stream(
        self, scope: Message, receive: Receive, send: Send, inbox: asyncio.Queue[bytes | int]
    ) -> None:
        answer: list[Message] = []

        async def keep(message: Message) -> None:
            answer.append(message)

        await self.django(scope, receive, keep)
        start, body = answer[0], b"".join(message.get("body", b"") for message in answer[1:])
        if start["status"] != 200:
            await send(start)
            return await send({"type": "http.response.body", "body": body})
        await send({**start, "headers": [pair for pair in start["headers"] if pair[0] != b"content-length"]})
        sent = int(body.split()[-1])
        wants_asides = b"asides" in scope["query_string"]

        async def watch() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            inbox.put_nowait(b"")

        watcher = asyncio.create_task(watch())
        try:
            while not watcher.done():
                if body:
                    await send({"type": "http.response.body", "body": body, "more_body": True})
                try:
                    notice = await asyncio.wait_for(inbox.get(), HEARTBEAT_SECONDS)
                except TimeoutError:
                    body = b": heartbeat\n\n"
                    continue
                if isinstance(notice, bytes):
                    body = notice if wants_asides else b""
                else:
                    body, sent = (b"data: %d\n\n" % notice, notice) if notice > sent else (b"", sent)
        finally:
            watcher.cancel()
