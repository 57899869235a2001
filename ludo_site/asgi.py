"""The web entry point: live connections on the event loop, and Django on a fixed set of threads."""

import asyncio
import os
import threading
from collections.abc import Callable
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ludo_site.settings")
_django: Any = get_wsgi_application()

# These need the apps loaded.
# ruff: noqa: E402
from core import notices, priorities
from ludo_site.server import loops
from ludo_site.server.live.opening import LiveConnections
from ludo_site.server.web import heartbeat, stream_counts
from ludo_site.server.web.admission import Admission
from ludo_site.server.web.asgi_types import Message, Receive, Send
from ludo_site.server.web.bodies import BufferedBodies
from ludo_site.server.web.proxies import BehindProxies

_threads: Any = WSGIMiddleware(_django, workers=priorities.THREADS)
_admission = Admission(_threads)
streams = LiveConnections(_admission)
_http = BehindProxies(BufferedBodies(streams))


async def application(scope: Message, receive: Receive, send: Send) -> None:
    await (_lifespan(receive, send) if scope["type"] == "lifespan" else _http(scope, receive, send))


async def _lifespan(receive: Receive, send: Send) -> None:
    loop, stop = asyncio.get_running_loop(), threading.Event()

    def on_the_loop(function: Callable[..., None]) -> Callable[..., object]:
        return lambda *arguments: stop.is_set() or loop.call_soon_threadsafe(function, *arguments)

    await receive()
    drawing = asyncio.create_task(streams.hub.run())
    notices.listen(on_the_loop(streams.hub.notify))
    relay = threading.Thread(
        target=notices.relay, args=[on_the_loop(streams.hub.draw_all)], name="relay", daemon=True
    )
    relay.start()
    heartbeat.start(_admission, stop)
    loops.start("stream counter", lambda: stream_counts.share(streams), stream_counts.SHARE_SECONDS, stop)
    await send({"type": "lifespan.startup.complete"})
    await receive()
    stop.set()
    drawing.cancel()
    await send({"type": "lifespan.shutdown.complete"})
