"""Opens a live connection, and reads from it until it closes.

Django first answers it as it would any request, so the checks of host, access and limits are its own. If the
view calls `live.views.admit`, the connection is held here.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from urllib.parse import parse_qs

from django.conf import settings
from django.utils.translation import gettext_noop
from pydantic import ValidationError

from core import limits
from core.refusals import RateLimited
from live.pages import Report
from live.parts import Shown
from live.views import Admitted
from ludo_site.server.live.connections import EventStream, Socket
from ludo_site.server.live.hub import Hub
from ludo_site.server.web.admission import until_disconnected
from ludo_site.server.web.asgi_types import App, Message, Receive, Send
from ludo_site.server.web.refusing import refuse

# Each report has every part drawn again, so a page that sends more than this many in a minute is cut off.
MOST_REPORTS = 120
_TOO_MANY = RateLimited(
    gettext_noop("Too many games are open from your network. Please close some."), retry_after=10
)


class LiveConnections:
    def __init__(self, django: App) -> None:
        self.django, self.hub = django, Hub()
        self.by_address: Counter[str] = Counter()
        # The connections that other processes hold, as they last reported.
        self.elsewhere: Counter[str] = Counter()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await receive()
            with self._counted(scope) as has_room:
                socket = await self._open_socket(scope, send) if has_room else None
                await (self._read(*socket, receive) if socket else send({"type": "websocket.close"}))
        elif scope["method"] == "GET" and scope["path"].endswith("/events/"):
            with self._counted(scope) as has_room:
                await (self._stream(scope, receive, send) if has_room else refuse(scope, send, _TOO_MANY))
        else:
            await self.django(scope, receive, send)

    @contextmanager
    def _counted(self, scope: Message) -> Iterator[bool]:
        address = limits.network(scope["client"][0] if scope.get("client") else "")
        self.by_address[address] += 1
        held = self.by_address[address] + self.elsewhere[address]
        try:
            yield held <= limits.OPEN_STREAMS or not settings.LUDO_RATE_LIMITS
        finally:
            self.by_address[address] -= 1
            if not self.by_address[address]:
                del self.by_address[address]

    async def _ask_django(self, scope: Message) -> tuple[Admitted | None, list[Message]]:
        request, answer = scope | {"type": "http", "method": "GET"}, []

        async def keep(message: Message) -> None:
            answer.append(message)

        await self.django(request, _empty_body(), keep)
        return request.get("admitted"), answer

    async def _open_socket(self, scope: Message, send: Send) -> tuple[Socket, dict[Shown, str]] | None:
        """A page that is refused then asks by a request, which tells it why."""
        admitted, answer = await self._ask_django(scope) if scope["path"] == "/live/" else (None, [])
        if admitted is None:
            return None
        # The day's first request renews the session's cookie, and from a tab that was left open it is this.
        cookies = [pair for pair in answer[0]["headers"] if pair[0] == b"set-cookie"]
        await send({"type": "websocket.accept", "headers": cookies})
        # The server keeps the scope for as long as the connection, and the headers are most of it.
        scope["headers"].clear()
        query = parse_qs(scope["query_string"].decode("latin-1"))
        return Socket(admitted.page, send, query.get("page", [""])[0], "gzip" in query), admitted.parts

    async def _read(self, socket: Socket, unasked: dict[Shown, str], receive: Receive) -> None:
        minute, reports = 0.0, 0
        self.hub.follow(socket, {})
        try:
            while (message := await receive())["type"] == "websocket.receive":
                socket.heard_at = time.monotonic()
                if not message.get("text"):
                    self.hub.attendance.note(socket)
                    continue
                minute, reports = socket.heard_at // 60, reports + 1 if minute == socket.heard_at // 60 else 1
                if reports > MOST_REPORTS or not self._follow(socket, unasked, message.pop("text")):
                    socket.close()
        finally:
            self.hub.drop(socket)

    def _follow(self, socket: Socket, unasked: dict[Shown, str], text: str) -> bool:
        try:
            report = Report.model_validate_json(text)
        except ValidationError:
            return False
        socket.page = replace(socket.page, state=report.state)
        asked = {Shown.from_token(token): stamp for token, stamp in report.parts.items()}
        self.hub.follow(socket, unasked | asked)
        return True

    async def _stream(self, scope: Message, receive: Receive, send: Send) -> None:
        admitted, (start, *body) = await self._ask_django(scope)
        if admitted:
            start["headers"] = [pair for pair in start["headers"] if pair[0] != b"content-length"]
            body[-1]["more_body"] = True
        for message in (start, *body):
            await send(message)
        if admitted:
            stream = EventStream(admitted.page, send)
            self.hub.follow(stream, admitted.parts)
            try:
                await until_disconnected(receive)
            finally:
                self.hub.drop(stream)


def _empty_body() -> Receive:
    """A request's `receive`, from a client that stays."""
    unread: asyncio.Queue[Message] = asyncio.Queue()
    unread.put_nowait({"type": "http.request"})
    return unread.get
