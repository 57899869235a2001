"""Reads each request's body on the event loop, so that no slow or endless sender can hold a thread."""

import asyncio

from django.conf import settings
from django.utils.translation import gettext_noop

from core.refusals import Refusal
from ludo_site.server.web.asgi_types import App, Message, Receive, Send
from ludo_site.server.web.refusing import refuse

TIMEOUT_SECONDS = 30
_TOO_SLOW = Refusal(gettext_noop("That request took too long to arrive. Please try again."), "timeout")
_FRAMING = (b"content-length", b"transfer-encoding")


class BufferedBodies:
    """Django gets a whole body and its length, chunked or not.

    Of an oversized body it gets only the length, for which `errors.RefusalMiddleware` answers 413.
    """

    def __init__(self, app: App) -> None:
        self.app = app
        self.most: int = settings.DATA_UPLOAD_MAX_MEMORY_SIZE

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        framing = {name: value for name, value in scope["headers"] if name in _FRAMING}
        if not framing or scope["type"] != "http":
            return await self.app(scope, receive, send)
        body = bytearray()
        length = int(framing.get(b"content-length", 0))
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                while length <= self.most:
                    message = await receive()
                    if message["type"] == "http.disconnect":
                        return None
                    body += message.get("body", b"")
                    length = len(body)
                    if not message.get("more_body"):
                        break
        except TimeoutError:
            return await refuse(scope, send, _TOO_SLOW, 408)
        headers = [pair for pair in scope["headers"] if pair[0] not in _FRAMING]
        scope["headers"] = [*headers, (b"content-length", b"%d" % length)]
        unread = [{"type": "http.request", "body": bytes(body) if length <= self.most else b""}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        return await self.app(scope, replay, send)
