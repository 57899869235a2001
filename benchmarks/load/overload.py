"""Whether games go on under slow work and under a crowd: `python -m benchmarks.load.overload`.

Each scene gets a new site with one web process, on loopback. The exit status is 1 if any target is missed.
"""

import argparse
import asyncio
import json
import random
import socket
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Iterable
from contextlib import ExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from statistics import median
from typing import Any

from benchmarks.load import site
from benchmarks.load.players import ApiPlayer, PagePlayer
from benchmarks.load.wire import Refused, Visitor
from ludo_site.server import web_server

# What was measured, its figure, and whether that meets the target.
Lines = list[tuple[str, str, bool]]

MODE = "one-opponent"
PASSWORD = "a-long-password"
SIGN_UPS = 60
STORED_GAMES = 5000
SLOWEST_MOVE_SECONDS = 1
DUELS = 12
THINK_SECONDS = 1
TIMES_TOO_MANY = 4
RECOVERY_SECONDS = 5
# As long as a page waits for an answer.
TIMEOUT_SECONDS = 10
FAILURES = (Refused, OSError, EOFError)


@dataclass
class Results:
    moves: list[float] = field(default_factory=list)
    refused: int = 0
    # Timeouts, lost connections, and any error but a 503.
    failed: int = 0

    def __str__(self) -> str:
        times = f"median {median(self.moves or [0]):.2f} s, slowest {max(self.moves, default=0):.2f} s"
        return f"{len(self.moves):,} moves, {times}, {self.refused:,} refused, {self.failed} failed"


def _is_cancelled() -> bool:
    """Python 3.11's `wait_for` loses a cancellation that comes just as its work ends."""
    task = asyncio.current_task()
    return task is not None and task.cancelling() > 0


async def play(player: ApiPlayer, results: Results, think_seconds: float) -> None:
    """Play until cancelled. Like an impatient person, it does not wait for Retry-After."""
    must_fetch = False
    while not _is_cancelled():
        if not (must_fetch or player.yours or player.over):
            # A page also asks now and then, in case its stream has died.
            with suppress(*FAILURES):
                await asyncio.wait_for(player.hear_of_a_change(), 15)
            must_fetch = True
        else:
            await asyncio.sleep(think_seconds * random.uniform(0.5, 1.5))
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                if must_fetch:
                    await player.refresh()
                elif player.over:
                    await player.start(MODE)
                else:
                    results.moves.append((await player.act()).seconds)
            must_fetch = False
        except FAILURES as error:
            status = error.status if isinstance(error, Refused) else None
            # A 503 changed nothing, so the same request is sent again.
            must_fetch |= status != 503
            results.refused += status == 503
            # A clock that restarts makes a new version, and so a 409.
            results.failed += status not in (409, 503)


@asynccontextmanager
async def playing(players: Iterable[ApiPlayer], think_seconds: float) -> AsyncIterator[Results]:
    results = Results()
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(play(player, results, think_seconds)) for player in players]
        yield results
        for task in tasks:
            task.cancel()


async def against_computers(port: int, count: int) -> list[ApiPlayer]:
    players = [ApiPlayer(port) for _ in range(count)]
    for player in players:
        await player.start(MODE)
    return players


async def in_duels(port: int, count: int) -> list[ApiPlayer]:
    players = [ApiPlayer(port) for _ in range(count // 2 * 2)]
    for pair in zip(players[::2], players[1::2], strict=True):
        for player in pair:
            await player.become_a_guest()
            ticket = json.loads((await player.request("POST", "/api/v1/queue/")).text)
        for player in pair:
            await player.join(ticket["game"])
    return players


async def beside_moves(port: int, what: str, work: list[Awaitable[None]]) -> Lines:
    async with playing(await against_computers(port, 8), 0.1) as results:
        began = time.perf_counter()
        errors = [each for each in await asyncio.gather(*work, return_exceptions=True) if each]
        took = time.perf_counter() - began
        # Work may go on after its answer, and the moves that it held up must be counted.
        await asyncio.sleep(TIMEOUT_SECONDS + 1)
    met = not (results.refused or results.failed) and max(results.moves) <= SLOWEST_MOVE_SECONDS
    outcome = f"{len(errors)} errors, in {took:.1f} s" + (f": {errors[0]!r}" if errors else "")
    return [(what, outcome, not errors), ("moves meanwhile", str(results), met)]


async def sign_up_form(port: int, name: str, email: str = "") -> Awaitable[None]:
    """Open the form now. Awaiting the result sends it."""
    visitor = Visitor(port)
    await visitor.request("GET", "/accounts/signup/")

    async def send() -> None:
        form = f"username={name}&password1={PASSWORD}&password2={PASSWORD}&email={email}"
        answer = await visitor.request("POST", "/accounts/signup/", form)
        if answer.status != 302:
            raise Refused(answer.status, "a sign-up")

    return send()


async def sign_ups(started: ExitStack, arguments: Any) -> Lines:
    port = site.start(started, arguments.database)[0].port
    work = [await sign_up_form(port, f"player{number}") for number in range(SIGN_UPS)]
    return await beside_moves(port, f"{SIGN_UPS} sign-ups at once", work)


async def stalled_mail(started: ExitStack, arguments: Any) -> Lines:
    # It takes connections and never says a word.
    silent = started.enter_context(socket.create_server(("127.0.0.1", 0)))
    url = f"smtp://127.0.0.1:{silent.getsockname()[1]}"
    port = site.start(started, arguments.database, EMAIL_URL=url)[0].port
    work = [await sign_up_form(port, f"player{n}", f"{n}@example.com") for n in range(16)]
    lines = await beside_moves(port, f"{len(work)} sign-ups with mail stalled", work)
    silent.settimeout(TIMEOUT_SECONDS)
    # This raises if the site never tried to send.
    silent.accept()[0].close()
    return lines


async def deletion(started: ExitStack, arguments: Any) -> Lines:
    web, environment = site.start(started, arguments.database)
    name, veteran = "veteran", PagePlayer(web.port)
    await (await sign_up_form(web.port, name))
    site.fill(environment, STORED_GAMES, "--player", name, "--rolls", "100")
    await veteran.post_form("/accounts/login/", f"login={name}&password={PASSWORD}")

    async def delete() -> None:
        await veteran.post_form("/accounts/delete/", f"password={PASSWORD}")
        async with asyncio.timeout(600):
            while await asyncio.to_thread(site.count, environment, "games_game") > STORED_GAMES / 10:
                await asyncio.sleep(0.5)

    return await beside_moves(web.port, f"deleting a player with {STORED_GAMES:,} games", [delete()])


async def crowd_carried(port: int) -> int:
    """How many players, at one action in `THINK_SECONDS` each, keep the site fully busy."""
    players, seconds = await against_computers(port, 16), 5
    async with playing(players, 0) as results:
        await asyncio.sleep(seconds)
    for player in players:
        player.close()
    return round(len(results.moves) / seconds * THINK_SECONDS)


async def browse(port: int) -> None:
    """A newcomer, who keeps asking for the home page."""
    visitor = Visitor(port)
    while not _is_cancelled():
        with suppress(*FAILURES):
            await asyncio.wait_for(visitor.request("GET", "/"), TIMEOUT_SECONDS)
        await asyncio.sleep(THINK_SECONDS)


async def seconds_to_recover(port: int) -> float:
    """Until a newcomer has had the home page, a game, and a reply from the computer."""
    began = time.perf_counter()
    while time.perf_counter() < began + 120:
        with suppress(*FAILURES):
            newcomer = ApiPlayer(port)
            await newcomer.request("GET", "/")
            await newcomer.start(MODE)
            while newcomer.yours:
                await newcomer.act()
            await newcomer.catch_up()
            break
        await asyncio.sleep(0.1)
    return time.perf_counter() - began


async def crowd(started: ExitStack, arguments: Any, all_in_duels: bool = False) -> Lines:
    web, environment = site.start(started, arguments.database)
    port, carried = web.port, await crowd_carried(web.port)
    size = TIMES_TOO_MANY * carried
    if all_in_duels:
        # Only one of a duel's two players is in turn. No clock may run out while the rest take their seats.
        others: list[ApiPlayer] = []
        while len(others) < 2 * size:
            others += await in_duels(port, 50)
            site.restart_clocks(environment)
    else:
        others = await against_computers(port, size)
    async with playing(await in_duels(port, 2 * DUELS), THINK_SECONDS) as duels:
        async with playing(others, THINK_SECONDS) as results:
            newcomers = [asyncio.create_task(browse(port)) for _ in range(size // 10)]
            await asyncio.sleep(arguments.seconds)
        ended = site.count(environment, "games_game WHERE ending IN ('void', 'forfeit')")
        played = site.count(environment, "games_step WHERE mover = 'clock'")
        for newcomer in newcomers:
            newcomer.cancel()
        for player in others:
            player.close()
        recovery = await seconds_to_recover(port)
    return [
        (f"{len(others):,} players, {TIMES_TOO_MANY} × the load carried", str(results), not results.failed),
        (f"{DUELS} duels among them", str(duels), not duels.failed),
        ("the clock", f"ended {ended} duels, and played {played} steps", ended == played == 0),
        ("answering again", f"{recovery:.1f} s after they left", recovery <= RECOVERY_SECONDS),
    ]


async def crowd_of_duels(started: ExitStack, arguments: Any) -> Lines:
    return await crowd(started, arguments, all_in_duels=True)


SCENES = {scene.__name__: scene for scene in (sign_ups, stalled_mail, deletion, crowd, crowd_of_duels)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=["sqlite", "postgresql"], default="sqlite")
    parser.add_argument("--only", nargs="+", choices=SCENES, default=SCENES)
    parser.add_argument("--seconds", type=int, default=100, help="how long a crowd stays; a forfeit takes 90")
    arguments, misses = parser.parse_args(), 0
    web_server.allow_many_streams()
    for name in arguments.only:
        with ExitStack() as started:
            for what, figure, met in asyncio.run(SCENES[name](started, arguments)):
                print(f"{'ok  ' if met else 'MISS'} {name:<15} {what:<40} {figure}", flush=True)
                misses += not met
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
