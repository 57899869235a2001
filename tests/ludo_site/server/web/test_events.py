"""What a held stream sends. test_serving.py and test_stack.py open streams on the real server."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from ludo_site.server.web import events


async def first_event(scope, receive, send):
    await send({"type": "http.response.start", "status": 200, "headers": []})
    await send({"type": "http.response.body", "body": b"data: 3\n\n"})


async def read_until_a_heartbeat(query):
    streams, sent = events.EventStreams(first_event), []

    async def send(message):
        sent.append(message.get("body", b""))
        if sent[-1] == b"data: 3\n\n":
            streams.deliver("game", 4)
            streams.deliver("game", "reaction 0 wow")
        if b"heartbeat" in sent[-1]:
            streams.close_all()

    scope = {"method": "GET", "path": "/games/game/events/", "query_string": query, "client": ("::1", 1)}
    await streams(scope, asyncio.Event().wait, send)
    return sorted(b"".join(sent).decode().split("\n\n")[:-1])


@pytest.mark.parametrize(
    ("query", "others"),
    [
        (b"", [": heartbeat"]),
        (b"note=messages", [": heartbeat"]),
        (b"messages", ["event: game-message\ndata: reaction 0 wow", "event: heartbeat\ndata: alive"]),
    ],
)
def test_only_a_stream_that_asks_for_messages_gets_data_besides_versions(monkeypatch, query, others):
    monkeypatch.setattr(events, "HEARTBEAT_SECONDS", 0.01)
    monkeypatch.setattr(events, "PLAIN_HEARTBEAT_SECONDS", 0.01)
    # Playwright may have this thread's event loop.
    with ThreadPoolExecutor() as thread:
        sent = thread.submit(asyncio.run, read_until_a_heartbeat(query)).result(60)
    assert sent == sorted(["data: 3", "data: 4", *others])
