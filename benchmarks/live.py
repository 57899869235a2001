"""What it costs to keep pages up to date. With `--against`, the two sites take turns."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import median

from benchmarks.harness import Lines, Run, Sampler, in_turn, per_second, ratio
from benchmarks.load.pages import Page
from benchmarks.load.sites import Site, start, start_each

# Of a person who plays at normal speed.
ACTIONS_A_SECOND = 0.4
# Long enough for what a page does as it opens to be over.
SETTLE_SECONDS = 2


async def guests(site: Site, count: int) -> list[Page]:
    pages = [Page(site.port) for _ in range(count)]
    for page in pages:
        await page.become_a_guest()
    return pages


@dataclass
class Party:
    """People who play one game after another. `meet` starts a game, and returns its id."""

    players: list[Page]
    meet: Callable[[], Awaitable[str]]

    async def begin(self) -> None:
        for player in self.players:
            player.leave()
        game_id = await self.meet()
        for player in self.players:
            await player.open(f"/games/{game_id}/")

    async def move(self, watchers: Sequence[Page] = ()) -> float:
        """The seconds from sending a roll or move until the last of the pages has the new board."""
        if self.players[0].over:
            await self.begin()
        mover = next(player for player in self.players if player.yours)
        began = time.perf_counter()
        await mover.act()
        for page in (*self.players, *watchers):
            await page.until(partial(_has_caught_up, page, mover))
        return time.perf_counter() - began


def _has_caught_up(page: Page, mover: Page) -> bool:
    return page.version >= mover.version


async def in_a_duel(site: Site) -> Party:
    async def meet() -> str:
        tickets = [await player.call("queue/") for player in party.players]
        return str(tickets[-1]["game"])

    party = Party(await guests(site, 2), meet)
    await party.begin()
    return party


async def sit_down(players: Sequence[Page], **terms: object) -> str:
    """At a new table for four. Returns its address, as the API has it."""
    address = f"tables/{(await players[0].call('tables/', seats=4, **terms))['code']}/"
    for player in players:
        await player.call(f"{address}sit/")
    return address


async def at_a_table(site: Site, **terms: object) -> Party:
    async def meet() -> str:
        address = await sit_down(party.players, **terms)
        return str((await party.players[0].call(f"{address}start/"))["game"])

    party = Party(await guests(site, 4), meet)
    await party.begin()
    return party


async def enter(host: Page, entrants: Sequence[Page]) -> str:
    """Each joins a new tournament, and then waits on its page. Returns its address, as the API has it."""
    made = await host.call("tournaments/", name="Club night", format="rounds", seats=2)
    address = f"tournaments/{made['code']}/"
    for entrant in entrants:
        await entrant.call(f"{address}join/")
    for entrant in entrants:
        await entrant.open(f"/{address}")
    return address


async def _delays(run: Run, gather: Callable[[Site], Awaitable[Party]], what: str) -> Lines:
    sites = await start_each(run)
    parties = [await gather(site) for site in sites]
    samplers: list[Sampler] = []
    for party in parties:
        samplers += [party.move, party.players[0].floor]
    samples = await in_turn(run.size(400), *samplers)
    for site, moves, floor in zip(sites, samples[::2], samples[1::2], strict=True):
        yield f"{site.name}: from a move to {what} ÷ the floor: {ratio(moves, floor)}"


def table(run: Run) -> Lines:
    return _delays(run, at_a_table, "three other boards at a table")


def duel(run: Run) -> Lines:
    return _delays(run, in_a_duel, "the other's board in a duel")


async def people(run: Run) -> Lines:
    """Sixteen tables play without pause, each move once all four boards have the last."""
    sites = await start_each(run)
    crowds = [
        [(await at_a_table(site, turn_seconds=None)).move for _ in range(run.size(16, 4))] for site in sites
    ]
    samples = await in_turn(3, *(partial(per_second, crowd, run.size(5, 2)) for crowd in crowds))
    for site, rate in zip(sites, map(median, samples), strict=True):
        carried = rate / ACTIONS_A_SECOND
        yield f"{site.name}: people at four-seat tables: {carried:.0f} ({rate:.0f} actions a second)"


async def waiting(run: Run) -> Lines:
    """Processor time above that of the same site with no page open. The sites are measured side by side."""
    sites, count, seconds = await start_each(run), run.size(100, 12), run.size(20, 10)

    async def milliseconds_a_minute() -> list[float]:
        await asyncio.sleep(SETTLE_SECONDS)
        before = [site.processor_seconds() for site in sites]
        await asyncio.sleep(seconds)
        used = [site.processor_seconds() - then for site, then in zip(sites, before, strict=True)]
        return [each * 60_000 / seconds for each in used]

    async def at_tables(pages: list[Page]) -> None:
        for first in range(0, len(pages), 4):
            address = await sit_down(pages[first : first + 4])
            for page in pages[first : first + 4]:
                await page.open(f"/{address}")

    async def in_a_tournament(pages: list[Page]) -> None:
        await enter(pages[0], pages)

    async def in_the_queue(pages: list[Page]) -> None:
        """Two people would be paired, so these are all tabs of one person."""
        await pages[0].call("queue/", keep_waiting=True)
        for page in pages:
            page.cookies = pages[0].cookies
            await page.open("/queue/")

    scenes = [
        ("in the queue, alone", in_the_queue, 1),
        (f"in the queue, among {count} tabs of one person", in_the_queue, count),
        ("at a table", at_tables, count),
        ("in a tournament", in_a_tournament, count),
    ]
    idle = await milliseconds_a_minute()
    for where, arrive, size in scenes:
        crowds = await asyncio.gather(*(guests(site, size) for site in sites))
        await asyncio.gather(*map(arrive, crowds))
        for site, used, base in zip(sites, await milliseconds_a_minute(), idle, strict=True):
            each = (used - base) / size
            yield f"{site.name}: a page that waits {where}: {each:.1f} ms a minute (idle site: {base:.0f})"
        for page in (page for crowd in crowds for page in crowd):
            assert not page.sent_to, page.sent_to
            assert page.is_live
            page.leave()
        for crowd in crowds:
            await crowd[0].post_form("/queue/leave/")


async def lobby(run: Run) -> Lines:
    """Each page is a different guest's. The lobby is full, and changes before every drawing."""
    site, count, seconds = await start(run), run.size(1000), run.size(30, 9)
    hosts, pages = await guests(site, 10), await guests(site, count)
    for host in hosts:
        await host.call("tournaments/", name="Club night", format="rounds", seats=2, public=True)
        await host.open(f"/tables/{(await host.call('tables/', seats=4, public=True))['code']}/")
    for page in pages:
        await page.open("/lobby/")
    duels = [await in_a_duel(site) for _game in range(5)]
    (waiter,) = await guests(site, 1)
    await asyncio.sleep(SETTLE_SECONDS)
    began, before, changes = time.perf_counter(), site.processor_seconds(), 0
    while time.perf_counter() < began + seconds:
        await waiter.post_form("/queue/leave/" if changes % 2 else "/queue/")
        shown = pages[-1].parts["lobby"]
        await pages[-1].until(partial(_has_changed, pages[-1], shown))
        changes += 1
    share = (site.processor_seconds() - before) / (time.perf_counter() - began)
    assert all(page.is_live for page in (*pages, *hosts, *(duel.players[0] for duel in duels)))
    yield f"{count:,} lobby pages, each sent {changes} changes: {share:.1%} of one process"


def _has_changed(page: Page, shown: tuple[str, str]) -> bool:
    return page.parts["lobby"] != shown


async def watchers(run: Run) -> Lines:
    """At two tables of four on each site, one of which has visitors watching."""

    async def processor_seconds(site: Site, party: Party, crowd: list[Page]) -> float:
        before, moves = site.processor_seconds(), 5
        for _ in range(moves):
            await party.move(crowd)
        return (site.processor_seconds() - before) / moves

    sites, count = await start_each(run), run.size(200)
    samplers: list[Sampler] = []
    for site in sites:
        for size in (count, 0):
            party, crowd = await at_a_table(site, turn_seconds=None), [Page(site.port) for _ in range(size)]
            for page in crowd:
                await page.open(party.players[0].path)
            samplers.append(partial(processor_seconds, site, party, crowd))
    await asyncio.sleep(SETTLE_SECONDS)
    samples = await in_turn(run.size(10, 3), *samplers)
    for site, watched, alone in zip(sites, samples[::2], samples[1::2], strict=True):
        yield f"{site.name}: a move with {count} watchers ÷ none, in processor time: {ratio(watched, alone)}"


async def tournament(run: Run) -> Lines:
    """From the host's Start until the last entrant's page is told. Each page then opens its game."""

    async def go_when_told(page: Page) -> float:
        """The start may first reload the page, which leads to the game if that has begun by then."""
        while True:
            await page.until(lambda: page.sent_to)
            told_at, path = time.perf_counter(), page.path if page.sent_to == "reload" else page.sent_to
            await page.open(path)
            if path.startswith("/games/"):
                return told_at

    async def seconds_until_told(host: Page, *entrants: Page) -> float:
        address = await enter(host, entrants)
        await asyncio.sleep(SETTLE_SECONDS + random.uniform(0, 3))
        began = time.perf_counter()
        _, *told_at = await asyncio.gather(host.call(f"{address}start/"), *map(go_when_told, entrants))
        for entrant in entrants:
            entrant.leave()
        await host.call(f"{address}cancel/")
        return max(told_at) - began

    sites, count = await start_each(run), run.size(128)
    crowds = await asyncio.gather(*(guests(site, 1 + count) for site in sites))
    samples = await in_turn(run.size(3), *(partial(seconds_until_told, *crowd) for crowd in crowds))
    for site, seconds in zip(sites, samples, strict=True):
        each = ", ".join(f"{took:.1f}" for took in seconds)
        yield f"{site.name}: until the last of {count} entrants is told: {median(seconds):.1f} s (of {each})"


async def memory(run: Run) -> Lines:
    """Visitors who watch 50 games in which nothing happens."""
    for site in await start_each(run):
        paths = [await Page(site.port).become_a_guest() for _ in range(run.size(50))]
        markup = {path: (await Page(site.port).request("GET", path)).text for path in paths}
        pages = {path: [Page(site.port) for _ in range(100)] for path in paths}
        before = site.megabytes()
        for path, crowd in pages.items():
            for first in range(0, len(crowd), 20):
                await asyncio.gather(
                    *(page.connect(path, markup[path]) for page in crowd[first : first + 20])
                )
        await asyncio.sleep(SETTLE_SECONDS)
        yield f"{site.name}: {100 * len(paths):,} idle connections: {site.megabytes() - before:.0f} MB"
        for page in (page for crowd in pages.values() for page in crowd):
            assert page.is_live
            page.leave()


MEASURES = [table, duel, people, waiting, lobby, watchers, tournament, memory]
