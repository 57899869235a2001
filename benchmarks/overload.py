"""Whether games go on during slow work, and in a crowd."""

import asyncio
import random
import socket
import time
from collections.abc import AsyncIterator, Awaitable, Iterable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from statistics import median

from benchmarks.harness import Lines, Run, per_second
from benchmarks.load import sites
from benchmarks.load.bots import Bot, against_computers
from benchmarks.load.pages import PASSWORD, Page
from benchmarks.load.wire import Refused

DUELS = 12
THINK_SECONDS = 1
TIMES_TOO_MANY = 4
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


async def play(bot: Bot, results: Results, think_seconds: float) -> None:
    """Play until cancelled. Like an impatient person, it does not wait for Retry-After."""
    must_fetch = False
    while True:
        if not (must_fetch or bot.yours or bot.over):
            with suppress(*FAILURES):
                async with asyncio.timeout(15):
                    await bot.hear_of_a_change()
            must_fetch = True
        else:
            await asyncio.sleep(think_seconds * random.uniform(0.5, 1.5))
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                if must_fetch:
                    await bot.fetch(bot.game_id)
                elif bot.over:
                    await bot.start()
                else:
                    results.moves.append(await bot.act())
            must_fetch = False
        except FAILURES as error:
            status = error.status if isinstance(error, Refused) else None
            # A 503 changed nothing, so the same request is sent again.
            must_fetch |= status != 503
            results.refused += status == 503
            # A clock that restarts makes a new version, and so a 409.
            results.failed += status not in (409, 503)


@asynccontextmanager
async def playing(bots: Iterable[Bot], think_seconds: float) -> AsyncIterator[Results]:
    results = Results()
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(play(bot, results, think_seconds)) for bot in bots]
        yield results
        for task in tasks:
            task.cancel()


async def beside_moves(port: int, work: Iterable[Awaitable[object]]) -> str:
    async with playing(await against_computers(port, 8), 0.1) as results:
        began = time.perf_counter()
        outcomes = await asyncio.gather(*work, return_exceptions=True)
        took = time.perf_counter() - began
        # Work may go on after its answer, and the moves that it held up must be counted.
        await asyncio.sleep(TIMEOUT_SECONDS + 1)
    errors = [each for each in outcomes if isinstance(each, Exception)]
    return f"{took:.0f} s, {len(errors)} errors {errors[:1] or ''}; meanwhile {results}"


async def sign_ups(run: Run) -> Lines:
    port, count = (await sites.start(run)).port, run.size(60)
    outcome = await beside_moves(port, [Page(port).sign_up(f"player{n}") for n in range(count)])
    yield f"{count} sign-ups at once: {outcome}"


async def stalled_mail(run: Run) -> Lines:
    # It takes connections and never answers.
    silent = run.cleanup.enter_context(socket.create_server(("127.0.0.1", 0)))
    site, count = (
        await sites.start(run, EMAIL_URL=f"smtp://127.0.0.1:{silent.getsockname()[1]}"),
        run.size(16),
    )
    work = [Page(site.port).sign_up(f"player{n}", f"{n}@example.com") for n in range(count)]
    yield f"{count} sign-ups with the mail server stalled: {await beside_moves(site.port, work)}"
    silent.settimeout(TIMEOUT_SECONDS)
    # This raises if the site never tried to send.
    silent.accept()[0].close()


async def deletion(run: Run) -> Lines:
    async def delete() -> None:
        await veteran.post_form("/accounts/delete/", password=PASSWORD)
        async with asyncio.timeout(600):
            while await asyncio.to_thread(site.count, "games_game") > games / 10:
                await asyncio.sleep(0.5)

    site, games = await sites.start(run), run.size(5000)
    veteran = Page(site.port)
    await veteran.sign_up("veteran")
    await site.fill("games", games, 100)
    yield f"deleting a player with {games:,} games: {await beside_moves(site.port, [delete()])}"


async def crowd(run: Run) -> Lines:
    """For longer than the 90 seconds in which a duel is forfeited."""
    site = await sites.start(run)
    carried = await per_second([bot.play_on for bot in await against_computers(site.port, 16)], 5)
    others = await against_computers(site.port, run.size(round(TIMES_TOO_MANY * carried * THINK_SECONDS)))
    duellists = [bot for _ in range(DUELS) for bot in await _in_a_duel(site.port)]
    async with playing(duellists, THINK_SECONDS) as duels, playing(others, THINK_SECONDS) as results:
        await asyncio.sleep(run.size(100))
    played, began = site.count("games_step WHERE mover = 'clock'"), time.perf_counter()
    await (await against_computers(site.port, 1))[0].play_on()
    yield f"{len(others):,} players against computers: {results}"
    yield f"{DUELS} duels among them: {duels}; the clock played {played} steps"
    yield f"a newcomer had played {time.perf_counter() - began:.1f} s after they left"


async def _in_a_duel(port: int) -> list[Bot]:
    pair = [Bot(port), Bot(port)]
    for bot in pair:
        await bot.become_a_guest()
        ticket = await bot.call("queue/")
    for bot in pair:
        await bot.fetch(ticket["game"])
    return pair


MEASURES = [sign_ups, stalled_mail, deletion, crowd]
