"""The web entry point: live connections on the event loop, and Django on a fixed set of threads."""

import asyncio
import os
import threading
from collections.abc import Callable

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ludo_site.settings")
_django = get_wsgi_application()

# These need the apps loaded.
# ruff: noqa: E402
from core import notices
from ludo_site.server import loops
from ludo_site.server.live.opening import LiveConnections
from ludo_site.server.web import heartbeat, proxies, stream_counts
from ludo_site.server.web.admission import Admission
from ludo_site.server.web.asgi_types import Message, Receive, Send
from ludo_site.server.web.threads import Threads

_admission = Admission(Threads(_django))
streams = LiveConnections(_admission)


async def application(scope: Message, receive: Receive, send: Send) -> None:
    if scope["type"] == "lifespan":
        await _lifespan(receive, send)
    else:
        proxies.note_client(scope)
        await streams(scope, receive, send)


async def _lifespan(receive: Receive, send: Send) -> None:
    loop, stop = asyncio.get_running_loop(), threading.Event()

    def on_the_loop(function: Callable[..., None]) -> Callable[..., object]:
        return lambda *arguments: stop.is_set() or loop.call_soon_threadsafe(function, *arguments)

    def share_counts() -> None:
        streams.elsewhere = stream_counts.share(dict(streams.by_address))

    await receive()
    drawing = asyncio.create_task(streams.hub.run())
    notices.listen(on_the_loop(streams.hub.notify))
    relay = threading.Thread(
        target=notices.relay, args=[on_the_loop(streams.hub.draw_all)], name="relay", daemon=True
    )
    relay.start()
    heartbeat.start(_admission, stop)
    loops.start("stream counter", share_counts, stream_counts.SHARE_SECONDS, stop)
    await send({"type": "lifespan.startup.complete"})
    await receive()
    stop.set()
    drawing.cancel()
    await send({"type": "lifespan.shutdown.complete"})
