"""The web entry point: event streams on the event loop, and Django on a fixed set of threads."""

import asyncio
import os
import threading
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ludo_site.settings")
_django: Any = get_wsgi_application()

# These need the apps loaded.
# ruff: noqa: E402
from games.services import notices
from ludo_site.server import loops
from ludo_site.server.web import heartbeat, priorities, stream_counts
from ludo_site.server.web.admission import Admission
from ludo_site.server.web.asgi_types import Message, Receive, Send
from ludo_site.server.web.bodies import BufferedBodies
from ludo_site.server.web.events import EventStreams
from ludo_site.server.web.proxies import BehindProxies

_threads: Any = WSGIMiddleware(_django, workers=priorities.THREADS)
_admission = Admission(_threads)
streams = EventStreams(_admission)
_http = BehindProxies(BufferedBodies(streams))


async def application(scope: Message, receive: Receive, send: Send) -> None:
    if scope["type"] == "http":
        await _http(scope, receive, send)
    elif scope["type"] == "lifespan":
        await _lifespan(receive, send)


async def _lifespan(receive: Receive, send: Send) -> None:
    loop, stop = asyncio.get_running_loop(), threading.Event()

    def pass_on(game_id: str, notice: int | str) -> None:
        if game_id in streams.by_game and not stop.is_set():
            loop.call_soon_threadsafe(streams.deliver, game_id, notice)

    await receive()
    notices.listen(pass_on)
    threading.Thread(
        target=notices.relay, args=[lambda: [*streams.by_game]], name="relay", daemon=True
    ).start()
    heartbeat.start(_admission, stop)
    loops.start("stream counter", lambda: stream_counts.share(streams), stream_counts.SHARE_SECONDS, stop)
    await send({"type": "lifespan.startup.complete"})
    await receive()
    stop.set()
    await send({"type": "lifespan.shutdown.complete"})
