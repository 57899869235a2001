"""The client's address and scheme. Proxy headers count only when LUDO_PROXY_COUNT says that proxies exist."""

import ipaddress
from contextlib import suppress

from django.conf import settings

from ludo_site.server.web.asgi_types import Message


def note_client(scope: Message) -> None:
    """Put them in the scope, from which Django takes REMOTE_ADDR."""
    # The site itself speaks only HTTP, so an HTTPS address means that something in front ends the TLS.
    scope["scheme"] = "https" if settings.LUDO_SITE_URL.startswith("https:") else "http"
    hops: list[bytes] = []
    for name, value in scope["headers"] if settings.LUDO_PROXY_COUNT else ():
        if name == b"x-forwarded-for":
            hops += value.split(b",")
        elif name == b"x-forwarded-proto" and value in (b"http", b"https"):
            scope["scheme"] = value.decode()
    # Each proxy adds its caller at the end. Anything earlier was written by the client.
    with suppress(IndexError, ValueError):
        scope["client"] = (str(ipaddress.ip_address(hops[-settings.LUDO_PROXY_COUNT].strip().decode())), 0)
