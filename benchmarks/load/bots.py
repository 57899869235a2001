"""A program that plays by the API, and hears of others' moves from the event stream."""

import json
import random
from typing import Any

from benchmarks.load.pages import AGAINST_A_COMPUTER
from benchmarks.load.wire import Stream, Visitor


class Bot(Visitor):
    game_id: str
    version: int
    yours: bool
    over: bool
    movable: list[int]
    events: Stream | None = None

    async def become_a_guest(self) -> None:
        self.headers["Authorization"] = f"Bearer {(await self.call('guests/'))['token']}"

    async def start(self) -> None:
        """A game against a computer."""
        if "Authorization" not in self.headers:
            await self.become_a_guest()
        self.leave()
        self._read(await self.call("games/", mode=AGAINST_A_COMPUTER))

    async def fetch(self, game_id: str) -> None:
        self._read(json.loads((await self.request("GET", f"/api/v1/games/{game_id}/")).text))

    async def act(self) -> float:
        """Roll or move, whichever is due. Returns the seconds that it took."""
        action = "move" if self.movable else "roll"
        details = {"token": random.choice(self.movable)} if self.movable else {"auto_move": True}
        body = json.dumps({"version": self.version, **details})
        answer = await self.request("POST", f"/api/v1/games/{self.game_id}/{action}/", body)
        self._read(json.loads(answer.text))
        return answer.seconds

    async def hear_of_a_change(self) -> None:
        self.events = self.events or await self.stream(f"/games/{self.game_id}/events/")
        await self.events.beyond(self.version)

    async def play_on(self) -> float:
        """The seconds of one roll or move against a computer. It returns when it is in turn again."""
        seconds = await self.act()
        while not (self.yours or self.over):
            await self.hear_of_a_change()
            await self.fetch(self.game_id)
        if self.over:
            await self.start()
        return seconds

    def leave(self) -> None:
        if self.events:
            self.events.writer.close()
        self.events = None

    def _read(self, game: Any) -> None:
        self.game_id, self.version, self.movable = game["id"], game["version"], game["movable"]
        self.yours, self.over = game["turn"] in game["you"], game["turn"] is None


async def against_computers(port: int, count: int) -> list[Bot]:
    bots = [Bot(port) for _ in range(count)]
    for bot in bots:
        await bot.start()
    return bots
