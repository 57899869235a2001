"""One web process: uvicorn on a socket that is already listening."""

import errno
import resource
import signal
import socket
from contextlib import suppress

import uvicorn
from django.core.exceptions import ImproperlyConfigured

from ludo_site.server import addresses

BACKLOG = 2048


def listen(host: str, port: int) -> socket.socket:
    """Raises ImproperlyConfigured."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise ImproperlyConfigured(f"HOST is {host!r}, which is no known name or address.") from None
    family, kind, protocol, _name, address = min(found, key=lambda way: way[0] != socket.AF_INET)
    try:
        listener = socket.socket(family, kind, protocol)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
        listener.listen(BACKLOG)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise ImproperlyConfigured(f"Port {port} is already in use: set PORT to another.") from None
        name = "PORT" if error.errno == errno.EACCES else "HOST"
        where = f"{addresses.in_url(host)}:{port}"
        raise ImproperlyConfigured(
            f"Cannot listen on {where} ({error.strerror}): set {name} to another."
        ) from None
    return listener


class Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        from ludo_site import asgi

        # Streams never end by themselves. Browsers reopen a stream that was ended cleanly.
        asgi.streams.hub.close_all()
        await super().shutdown(sockets)


def make() -> Server:
    """Load the whole site, so that its first request is as quick as any other."""
    allow_many_streams()
    config = uvicorn.Config(
        "ludo_site.asgi:application",
        backlog=BACKLOG,
        log_config=None,
        access_log=False,
        lifespan="on",
        loop="uvloop",
        # Of uvicorn's two, this one keeps less for each connection.
        ws="wsproto",
        ws_max_size=4096,
        # `server.live` does both of these itself.
        ws_ping_interval=None,
        ws_per_message_deflate=False,
        proxy_headers=False,
        server_header=False,
        workers=1,
        # Longer than nginx keeps an idle connection, so that it never reuses one that is closing.
        timeout_keep_alive=75,
        timeout_graceful_shutdown=5,
    )
    config.load()
    return Server(config)


def run(server: Server, listener: socket.socket) -> None:
    """Serve until SIGINT or SIGTERM."""
    # uvicorn raises the signal again once it has stopped, at whatever handler it found.
    for how in (signal.SIGINT, signal.SIGTERM):
        signal.signal(how, server.handle_exit)
    server.run([listener])


def allow_many_streams() -> None:
    """Each stream is an open file, and the usual soft limit is 1,024 of those."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 65536 if hard == resource.RLIM_INFINITY else hard
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
