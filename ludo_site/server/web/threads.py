"""Runs Django, as WSGI, on a fixed set of threads.

A request is whole before it gets a thread, and its answer comes back in one piece. a2wsgi's own bridge would
wait for the event loop at each read and each write.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO
from typing import Any

from a2wsgi.wsgi import build_environ

from core.priorities import THREADS
from ludo_site.server.web.asgi_types import Message, Send


class Threads:
    def __init__(self, django: Callable[..., Any]) -> None:
        self.django, self.pool = django, ThreadPoolExecutor(THREADS, "request")

    async def __call__(self, scope: Message, body: bytes, send: Send | None) -> list[Message]:
        """The answer's messages. Given `send`, the thread sends them itself, and waits for the reader."""
        loop = asyncio.get_running_loop()
        kept: list[Message] = []

        def send_now(message: Message) -> None:
            sending: Any = send and send(message)
            asyncio.run_coroutine_threadsafe(sending, loop).result()

        await loop.run_in_executor(self.pool, self._answer, scope, body, send_now if send else kept.append)
        return kept

    def _answer(self, scope: Any, body: bytes, put: Callable[[Message], None]) -> None:
        def start(status: str, headers: list[tuple[str, str]]) -> None:
            encoded = [(name.lower().encode(), value.strip().encode("latin-1")) for name, value in headers]
            put({"type": "http.response.start", "status": int(status[:3]), "headers": encoded})

        stream: Any = BytesIO(body)
        # A body that came in chunks has no length of its own.
        environ = {**build_environ(scope, stream), "CONTENT_LENGTH": str(len(body))}
        with closing(self.django(environ, start)) as response:
            for chunk in response:
                put({"type": "http.response.body", "body": chunk, "more_body": True})
        put({"type": "http.response.body", "body": b""})
