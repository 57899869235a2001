"""Each measure, as lines of (what, figure, target). Every ratio is of two things timed in turn."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from itertools import chain
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.load.players import ApiPlayer, PagePlayer
from benchmarks.load.wire import Answer, Refused, Visitor

Lines = list[tuple[str, str, str]]

MODE = "one-opponent"
SAMPLES = 400
PLAYERS = 16
STREAMS = 5000
LATE_ROLLS = 500


def _ms(samples: list[float]) -> str:
    return f"{1000 * median(samples):.2f} ms"


def ratio(samples: list[float], floor: list[float]) -> str:
    return f"{median(samples) / median(floor):.2f} × ({_ms(samples)} against {_ms(floor)})"


async def seated(port: int) -> PagePlayer:
    player = PagePlayer(port)
    await player.start(MODE)
    return player


async def actions(port: int) -> Lines:
    page, api = await seated(port), ApiPlayer(port)
    await api.start(MODE)
    rounds = [(await page.floor(), await page.play_on(MODE), await api.play_on(MODE)) for _ in range(SAMPLES)]
    floor, by_page, by_api = ([answer.seconds for answer in column] for column in zip(*rounds, strict=True))
    return [
        ("a roll or move, page", ratio(by_page, floor), "at most 1.5"),
        ("a roll or move, API", ratio(by_api, floor), "at most 1.5"),
        ("largest answer to a move", f"{max(row[1].size for row in rounds)} bytes", "under 4 KB"),
    ]


async def per_second(
    players: list[PagePlayer], request: Callable[[PagePlayer], Awaitable[Answer]], seconds: float = 4
) -> float:
    async def repeat(player: PagePlayer) -> int:
        count = 0
        while time.perf_counter() < began + seconds:
            await request(player)
            count += 1
        return count

    began = time.perf_counter()
    return sum(await asyncio.gather(*map(repeat, players))) / (time.perf_counter() - began)


async def throughput(port: int) -> Lines:
    players = [await seated(port) for _ in range(PLAYERS)]
    rounds = [
        (await per_second(players, PagePlayer.floor), await per_second(players, lambda p: p.play_on(MODE)))
        for _ in range(3)
    ]
    floor, played = map(median, zip(*rounds, strict=True))
    return [
        (
            "rolls and moves a second",
            f"{played / floor:.0%} ({played:.0f} against {floor:.0f})",
            "at least 35%",
        )
    ]


async def beside_analysis(port: int) -> Lines:
    """Moves while a crowd, with no rate limit, keeps asking about a four-seat position."""
    player, crowd = await seated(port), [Visitor(port) for _ in range(PLAYERS)]
    position = "/analysis/board/?position=4,17,30,-1/9,22,-1,40/3,5,44,-1/12,-1,2,27&die=6"

    async def ask(visitor: Visitor, done: asyncio.Event) -> int:
        answers = 0
        while not done.is_set():
            try:
                await visitor.request("GET", position)
                answers += 1
            except Refused:
                await asyncio.sleep(2)
        return answers

    async def moves(visitors: list[Visitor]) -> list[float]:
        done = asyncio.Event()
        asking = asyncio.gather(*(ask(visitor, done) for visitor in visitors))
        seconds = [(await player.play_on(MODE)).seconds for _ in range(SAMPLES // 8)]
        done.set()
        assert sum(await asking) or not visitors
        return seconds

    await crowd[0].request("GET", position)
    rounds = [(await moves([]), await moves(crowd)) for _ in range(3)]
    quiet, analysing = ([*chain(*column)] for column in zip(*rounds, strict=True))
    return [("a move beside a crowd that analyses", ratio(analysing, quiet), "at most 1.2")]


async def duel(port: int) -> Lines:
    players = [await seated(port), await seated(port)]

    async def meet() -> str:
        for player in players:
            await _call(player, "POST", "queue/")
        return str((await _call(players[0], "GET", "queue/"))["game"])

    return [("from a move to the other's board", await _until_all_have_seen(players, meet), "at most 5")]


async def table(port: int) -> Lines:
    players = [await seated(port) for _ in range(4)]
    code = (await _call(players[0], "POST", "tables/", '{"seats": 4}'))["code"]

    async def meet() -> str:
        for player in players:
            await _call(player, "POST", f"tables/{code}/sit/", "{}")
        return str((await _call(players[0], "POST", f"tables/{code}/start/"))["game"])

    return [("from a move to three other boards", await _until_all_have_seen(players, meet), "at most 5")]


async def _call(player: PagePlayer, method: str, path: str, body: str = "") -> Any:
    return json.loads((await player.request(method, f"/api/v1/{path}", body)).text)


async def _until_all_have_seen(players: list[PagePlayer], meet: Callable[[], Awaitable[str]]) -> str:
    """From sending a roll or move until the last of the others has a fresh board. `meet` starts a game."""
    floor: list[float] = []
    seen: list[float] = []
    while len(seen) < SAMPLES:
        if not seen or players[0].over:
            game_id = await meet()
            for player in players:
                await player.sit(f"/games/{game_id}/")
        mover, *watchers = sorted(players, key=lambda player: not player.yours)
        floor.append((await mover.floor()).seconds)
        began = time.perf_counter()
        await asyncio.gather(mover.act(), *(watcher.catch_up() for watcher in watchers))
        seen.append(time.perf_counter() - began)
    return ratio(seen, floor)


async def idle_streams(port: int, pid: int, connections: Callable[[], int]) -> Lines:
    def usage() -> tuple[float, int, int]:
        status = dict(line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines())
        return int(status["VmRSS"].split()[0]) / 1024, int(status["Threads"]), connections()

    pages = [(await seated(port)).page for _ in range(50)]
    watcher, before = Visitor(port), usage()
    for _ in range(STREAMS // len(pages)):
        await asyncio.gather(*(watcher.stream(f"{page}events/?messages") for page in pages))
    memory, threads, held = (now - then for now, then in zip(usage(), before, strict=True))
    watcher.close()
    figure = f"{memory:+.0f} MB, {threads:+} threads, {held:+} connections"
    return [(f"{STREAMS:,} idle streams", figure, "under 100 MB")]


async def growth(port: int, fill: Callable[[], object], games: int) -> Lines:
    """In four-seat local games, so that no computer's turn runs beside the moves that are timed."""
    fresh, long = PagePlayer(port), PagePlayer(port)

    async def sit_down(player: PagePlayer) -> None:
        await player.sit(await player.post_form("/local/", "rules=classic&seats=4&tokens=4"))

    async def first_move() -> float:
        await sit_down(fresh)
        await fresh.act(die=6)
        return (await fresh.act()).seconds

    async def late_move() -> float:
        while long.over or long.rolls < LATE_ROLLS or not long.movable:
            # Mostly low dice, or few games would last this long.
            await (sit_down(long) if long.over else long.act(die=long.rng.choice([1, 1, 2, 2, 3, 6])))
        return (await long.act()).seconds

    await sit_down(long)
    rounds = [(await first_move(), await late_move(), (await fresh.floor()).seconds) for _ in range(100)]
    first, late, floor = map(list, zip(*rounds, strict=True))
    await asyncio.to_thread(fill)
    again = [(await first_move(), (await fresh.floor()).seconds) for _ in range(100)]
    full, floor_again = map(list, zip(*again, strict=True))
    # Minutes have passed, so the floor, whose tables have not grown, takes out any drift of the machine.
    drift = median(floor_again) / median(floor)
    return [
        (f"a move after {LATE_ROLLS} rolls", ratio(late, first), "at most 1.2"),
        (
            f"a move with {games:,} games stored",
            ratio([took / drift for took in full], first),
            "at most 1.2",
        ),
    ]
