"""Makes the requests to push services, all at once on one event loop, so that none waits for another.

It uses the libraries that pywebpush is built on. pywebpush itself needs `requests`, which REST framework
would then load at the start of every process.
"""

import asyncio
import atexit
import threading
import time
from concurrent.futures import Future, wait
from functools import cache
from typing import NamedTuple

import aiohttp
import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from django.utils.http import parse_http_date_safe, urlsafe_base64_decode
from yarl import URL

# For the whole of a request, however slowly its answer comes.
SECONDS = 10
LONGEST_PAUSE = 24 * 3600


class Push(NamedTuple):
    url: URL
    # The browser's keys.
    p256dh: str
    auth: str
    headers: dict[str, str]
    content: bytes


class Answer(NamedTuple):
    # 0 if none came.
    status: int
    # The seconds that the service asks the site to wait.
    retry_after: float = 0


def start(push: Push) -> Future[Answer]:
    return asyncio.run_coroutine_threadsafe(_send(push), _loop())


@cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="pushes", daemon=True).start()
    return loop


@cache
def _client() -> aiohttp.ClientSession:
    """Its own limit would make requests wait for those that hang. `sending` has one for each service."""
    connector = aiohttp.TCPConnector(limit=0)
    client = aiohttp.ClientSession(connector=connector, cookie_jar=aiohttp.DummyCookieJar())
    atexit.register(lambda: wait([asyncio.run_coroutine_threadsafe(client.close(), _loop())], timeout=1))
    return client


async def _send(push: Push) -> Answer:
    body = http_ece.encrypt(
        push.content,
        private_key=ec.generate_private_key(ec.SECP256R1()),
        dh=urlsafe_base64_decode(push.p256dh),
        auth_secret=urlsafe_base64_decode(push.auth),
        version="aes128gcm",
    )
    headers = push.headers | {"Content-Encoding": "aes128gcm", "Content-Type": "application/octet-stream"}
    try:
        async with (
            asyncio.timeout(SECONDS),
            _client().post(push.url, data=body, headers=headers, allow_redirects=False) as answer,
        ):
            return Answer(answer.status, _seconds(answer.headers.get("Retry-After", "")))
    except (aiohttp.ClientError, OSError):
        return Answer(0)


def _seconds(retry_after: str) -> float:
    """It is a number of seconds, or a date."""
    if retry_after.isdecimal():
        return min(float(retry_after), LONGEST_PAUSE)
    return min(max((parse_http_date_safe(retry_after) or 0) - time.time(), 0), LONGEST_PAUSE)
