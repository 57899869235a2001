"""Simulated players. `PagePlayer` makes the board's own requests, and `ApiPlayer` those of a bot."""

import html
import json
import random
import re

from benchmarks.load.wire import Answer, Stream, Visitor


class Player(Visitor):
    version: int
    yours: bool
    over: bool
    movable: list[int]
    events: Stream | None = None

    def __init__(self, port: int) -> None:
        super().__init__(port)
        self.rng = random.Random(port)

    async def start(self, mode: str) -> None:
        raise NotImplementedError

    async def act(self) -> Answer:
        """Roll or move, whichever is due."""
        raise NotImplementedError

    async def refresh(self) -> None:
        raise NotImplementedError

    async def follow(self, game_id: str) -> None:
        if self.events:
            self.events.writer.close()
        self.events, self.followed = None, game_id
        self.events = await self.stream(f"/games/{game_id}/events/?messages")

    async def hear_of_a_change(self) -> None:
        if not self.events:
            await self.follow(self.followed)
        assert self.events
        await self.events.beyond(self.version)

    async def catch_up(self) -> None:
        """Wait for the next change, and fetch it."""
        await self.hear_of_a_change()
        await self.refresh()

    async def play_on(self, mode: str) -> Answer:
        """One roll or move, and then whatever it takes to be in turn again."""
        answer = await self.act()
        while not self.yours:
            await (self.start(mode) if self.over else self.catch_up())
        return answer


class PagePlayer(Player):
    rolls: int

    async def start(self, mode: str) -> None:
        await self.sit(await self.post_form("/games/new/", f"mode={mode}"))

    async def post_form(self, path: str, body: str) -> str:
        """Post a form as a visitor to the home page, and return where it leads."""
        self.headers.pop("HX-Request", None)
        if not self.cookies:
            await self.request("GET", "/")
        return (await self.request("POST", path, body)).headers["location"]

    async def sit(self, page: str) -> None:
        self.page = page
        answer = await self.request("GET", page)
        self.rolls_own_dice = "data-local" in answer.text
        self._read(answer)
        self.headers["HX-Request"] = "true"
        await self.follow(page.split("/")[2])

    async def act(self, die: int | None = None) -> Answer:
        action, body = "roll", "auto_move=on"
        if self.movable:
            action, body = "move", f"token={self.rng.choice(self.movable)}"
        elif self.rolls_own_dice:
            body = f"die={die or self.rng.randint(1, 6)}"
        return self._read(
            await self.request("POST", f"{self.page}{action}/", f"version={self.version}&{body}")
        )

    async def refresh(self) -> None:
        self._read(await self.request("GET", f"{self.page}table/?since={self.version}"))

    async def floor(self) -> Answer:
        return await self.request("POST", "/games/benchmarking/move/", "version=1")

    def _read(self, answer: Answer) -> Answer:
        script = json.loads(html.unescape(re.findall(r'data-script="([^"]*)"', answer.text)[0]))
        if script["notice"]:
            raise RuntimeError(script["notice"])
        self.version, self.rolls = script["version"], script["rolls"]
        self.yours, self.over = script["yours"], script["turn"] is None
        self.movable = [int(token) for token in re.findall(r'value="(\d)"[^>]* data-route', answer.text)]
        return answer


class ApiPlayer(Player):
    async def become_a_guest(self) -> None:
        guest = json.loads((await self.request("POST", "/api/v1/guests/")).text)
        self.headers["Authorization"] = f"Bearer {guest['token']}"

    async def join(self, game_id: str) -> None:
        self.game_id = game_id
        await self.refresh()
        await self.follow(game_id)

    async def start(self, mode: str) -> None:
        if "Authorization" not in self.headers:
            await self.become_a_guest()
        self._read(await self.request("POST", "/api/v1/games/", json.dumps({"mode": mode})))
        await self.follow(self.game_id)

    async def act(self) -> Answer:
        action = "move" if self.movable else "roll"
        details = {"token": self.rng.choice(self.movable)} if self.movable else {"auto_move": True}
        body = json.dumps({"version": self.version, **details})
        return self._read(await self.request("POST", f"/api/v1/games/{self.game_id}/{action}/", body))

    async def refresh(self) -> None:
        self._read(await self.request("GET", f"/api/v1/games/{self.game_id}/"))

    def _read(self, answer: Answer) -> Answer:
        game = json.loads(answer.text)
        self.game_id, self.version, self.movable = game["id"], game["version"], game["movable"]
        self.yours, self.over = game["turn"] in game["you"], game["turn"] is None
        return answer
