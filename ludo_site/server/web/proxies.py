"""The client's address and scheme. Proxy headers count only when LUDO_PROXY_COUNT says that proxies exist."""

import ipaddress
import logging

from django.conf import settings

from ludo_site.server.web.asgi_types import App, Message, Receive, Send

log = logging.getLogger(__name__)


class BehindProxies:
    """Puts the client's address and scheme in the scope, from which Django takes REMOTE_ADDR."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.count: int = settings.LUDO_PROXY_COUNT
        # The site itself speaks only HTTP, so an HTTPS address means that something in front ends the TLS.
        self.scheme = "https" if settings.LUDO_SITE_URL.startswith("https:") else "http"
        if self.scheme == "https" and not self.count:
            log.warning("LUDO_PROXY_COUNT is 0 behind HTTPS, so all visitors share the proxy's rate limits.")

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        scope["scheme"] = self.scheme
        if self.count:
            self.read_headers(scope)
        await self.app(scope, receive, send)

    def read_headers(self, scope: Message) -> None:
        hops: list[bytes] = []
        for name, value in scope["headers"]:
            if name == b"x-forwarded-for":
                hops += value.split(b",")
            elif name == b"x-forwarded-proto" and value in (b"http", b"https"):
                scope["scheme"] = value.decode()
        # Each proxy adds its caller at the end. Anything earlier was written by the client.
        try:
            address = ipaddress.ip_address(hops[-self.count].strip().decode())
        except (IndexError, ValueError):
            return
        scope["client"] = (str(address), 0)
