"""A tab of a site that has no `live` app: it hears of versions from a stream and fetches them, or polls."""

import asyncio
import json
import re
import time
from contextlib import suppress
from urllib.parse import urlencode

from benchmarks.load.pages import Page
from benchmarks.load.wire import Answer, Refused, Stream

BOARD_POLL_SECONDS = 15
CALL_SECONDS = 5


class PollingPage(Page):
    is_due: asyncio.Event
    is_posting = False
    has_loaded = False

    async def open(self, path: str) -> None:
        """A page that is only connected has its stream, and does not poll."""
        self.has_loaded = True
        await super().open(path)

    async def act(self) -> Answer:
        self.is_posting = True
        answer = await super().act()
        self.is_posting = False
        self.is_due.set()
        return answer

    async def go_live(self, markup: str) -> None:
        self.announced, self.is_due = 0, asyncio.Event()
        if self.path.startswith(("/games/", "/tables/")):
            while True:
                with suppress(Refused):
                    self.in_background(self._hear(await self.stream(f"{self.path}events/?messages")))
                    break
                await asyncio.sleep(1)
        if not self.has_loaded:
            return
        if self.path.startswith("/games/"):
            self.in_background(self._fetch_boards())
        elif self.path == "/queue/":
            self.in_background(self._poll(f"{self.path}poll/", 1, {}, markup))
        else:
            role = re.findall(r'name="role" value="([^"]*)"', markup)[0]
            self.in_background(self._poll(f"{self.path}poll/", 5, {"role": role, "looking": ""}, markup))
        if 'hx-get="/tables/call/"' in markup:
            self.in_background(self._ask_for_calls("GET", "/tables/call/"))
        if 'id="tournament-call"' in markup:
            self.in_background(self._ask_for_calls("POST", "/tournaments/call/"))

    async def _hear(self, stream: Stream) -> None:
        try:
            while True:
                self.announced = await stream.beyond(self.announced)
                self.is_due.set()
        finally:
            stream.writer.close()

    async def _fetch_boards(self) -> None:
        fetched_at = time.monotonic()
        while True:
            await self._rest(fetched_at + BOARD_POLL_SECONDS - time.monotonic())
            is_stale = time.monotonic() >= fetched_at + BOARD_POLL_SECONDS
            if is_stale:
                fetched_at = time.monotonic()
            if not self.is_posting and (self.announced > self.version or (is_stale and not self.over)):
                fetched_at = time.monotonic()
                self.show_board((await self._ask("GET", f"{self.path}table/?since={self.version}")).text)

    async def _poll(self, address: str, seconds: float, fields: dict[str, str], markup: str) -> None:
        while True:
            if stamp := re.search(r'id="results" data-stamp="([^"]*)"', markup):
                fields["stamp"] = stamp[1]
            answer = await self._ask("POST", address, urlencode(fields))
            markup = answer.text
            if answer.headers["content-type"] == "application/json":
                self.sent_to = json.loads(markup)["go"]
                return
            every = re.search(r'data-every="(\d+)"', markup)
            await self._rest(int(every[1]) if every else seconds)

    async def _ask_for_calls(self, method: str, address: str) -> None:
        while True:
            await asyncio.sleep(CALL_SECONDS)
            await self._ask(method, address)

    async def _rest(self, seconds: float) -> None:
        """Until the stream has news, at most."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self.is_due.wait()
        self.is_due.clear()

    async def _ask(self, method: str, address: str, body: str = "") -> Answer:
        return await self.insist(method, address, body, {"HX-Request": "true"})
