"""A browser's tab. It does what live/connection.js and games/connection.js do, and draws nothing."""

import asyncio
import gzip
import html
import json
import random
import re
import secrets
from collections.abc import Callable, Coroutine
from typing import Any
from urllib.parse import urlencode

from benchmarks.load.wire import TIMEOUT_SECONDS, Answer, Socket, Visitor

AGAINST_A_COMPUTER = "one-opponent"
PASSWORD = "a-long-password"


class Page(Visitor):
    version: int
    yours: bool
    over: bool
    movable: list[str]
    # Where the server has told it to go.
    sent_to: str

    def __init__(self, port: int) -> None:
        super().__init__(port)
        self.tasks: list[asyncio.Task[None]] = []
        self.changed = asyncio.Event()
        # The fields of the setup screen, for a game other than the usual one.
        self.chosen: dict[str, object] = {}

    async def become_a_guest(self) -> str:
        """By starting a game against a computer, whose address it returns."""
        if self.chosen:
            return await self.post_form("/play/", **self.chosen)
        return await self.post_form("/games/new/", mode=AGAINST_A_COMPUTER)

    async def sign_up(self, name: str, email: str = "") -> None:
        await self.post_form(
            "/accounts/signup/", username=name, password1=PASSWORD, password2=PASSWORD, email=email
        )

    async def post_form(self, path: str, **fields: object) -> str:
        """Returns where it leads."""
        if not self.cookies:
            await self.request("GET", "/")
        return (await self.request("POST", path, urlencode(fields))).headers["location"]

    async def open(self, path: str) -> None:
        """A redirect is left in `sent_to`."""
        self.leave()
        answer = await self.insist("GET", path)
        if "location" in answer.headers:
            self.sent_to = answer.headers["location"]
        else:
            await self.connect(path, answer.text)

    async def connect(self, path: str, markup: str) -> None:
        """Be the page at this path, which has loaded with this markup."""
        self.path, self.id = path, secrets.token_hex(5)
        self.sent_to = ""
        self.version = -1
        self.show_board(markup)
        await self.go_live(markup)

    @property
    def is_live(self) -> bool:
        return not any(task.done() for task in self.tasks)

    def leave(self) -> None:
        for task in self.tasks:
            task.cancel()
        self.tasks = []

    async def until(self, condition: Callable[[], object]) -> None:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            while not condition():
                for task in filter(asyncio.Task.done, self.tasks):
                    # This raises whatever stopped it.
                    task.result()
                self.changed.clear()
                await self.changed.wait()

    def in_background(self, work: Coroutine[Any, Any, None]) -> None:
        self.tasks.append(asyncio.create_task(work))
        self.tasks[-1].add_done_callback(lambda task: self.changed.set())

    async def act(self) -> Answer:
        """Roll or move, whichever is due."""
        action, fields = "roll", {"version": self.version, "auto_move": "on", "page": self.id}
        if self.movable:
            action, fields["token"] = "move", random.choice(self.movable)
        answer = await self.request(
            "POST", f"{self.path}{action}/", urlencode(fields), {"HX-Request": "true"}
        )
        self.show_board(answer.text)
        return answer

    async def play_on(self) -> float:
        """The seconds of one roll or move against a computer. It returns when it is in turn again."""
        answer = await self.act()
        await self.until(lambda: self.yours or self.over)
        if self.over:
            await self.open(await self.become_a_guest())
        return answer.seconds

    async def floor(self) -> float:
        return (await self.request("POST", "/games/benchmarking/move/", "version=1")).seconds

    def show_board(self, markup: str) -> None:
        if not (found := re.search(r'data-script="([^"]*)"', markup)):
            return
        script = json.loads(html.unescape(found[1]))
        assert not script["notice"], script["notice"]
        if script["version"] > self.version:
            self.version, self.yours, self.over = script["version"], script["yours"], script["turn"] is None
            self.movable = re.findall(r'value="(\d)"[^>]* data-route', markup)
            self.changed.set()

    async def go_live(self, markup: str) -> None:
        # The token and the stamp of each part, by its name.
        self.parts: dict[str, tuple[str, str]] = {}
        self.boards = [html.unescape(token) for token in re.findall(r'data-live="([^"]+)"', markup)]
        self._add_parts(markup)
        self.sent_to = _call_in(markup)
        socket = await self.socket(f"/live/?page={self.id}&gzip=1")
        self._report(socket)
        self.in_background(self._listen(socket))

    def _add_parts(self, markup: str) -> bool:
        found = re.findall(r'<live-part id="live-([^"]*)" data-token="([^"]*)" data-stamp="([^"]*)"', markup)
        new = {name: (html.unescape(token), stamp) for name, token, stamp in found if name not in self.parts}
        self.parts |= new
        return bool(new)

    def _report(self, socket: Socket, state: str = "looking") -> None:
        stamps = dict(self.parts.values()) | dict.fromkeys(self.boards, str(self.version))
        socket.send(json.dumps({"state": state, "parts": stamps}))

    async def _listen(self, socket: Socket) -> None:
        try:
            while True:
                if message := await socket.receive():
                    self._show(socket, json.loads(gzip.decompress(message)))
                else:
                    socket.send("")
        finally:
            if not self.sent_to:
                self._report(socket, "leaving")
            socket.writer.close()

    def _show(self, socket: Socket, update: dict[str, Any]) -> None:
        markup = update.get("html") or ""
        if part := self.parts.get(update["part"]):
            self.parts[update["part"]] = part[0], update["stamp"]
        else:
            self.show_board(markup)
        if self._add_parts(markup):
            self._report(socket)
        self.sent_to = self.sent_to or update.get("go") or _call_in(markup)
        self.changed.set()


async def seated(port: int, **chosen: object) -> Page:
    """A new guest, in a game against a computer, or in the one that is `chosen` on the setup screen."""
    page = Page(port)
    page.chosen = chosen
    await page.open(await page.become_a_guest())
    return page


def _call_in(markup: str) -> str:
    found = re.search(r'id="call"[^>]* data-timed.*?href="([^"]*)"', markup, re.DOTALL)
    return found[1] if found else ""
