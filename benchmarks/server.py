"""What a roll or move costs, in games against a computer."""

import asyncio
from collections.abc import Sequence
from functools import partial
from statistics import median

from benchmarks.harness import Lines, Run, Sampler, in_turn, per_second, ratio
from benchmarks.load import sites
from benchmarks.load.bots import Bot, against_computers
from benchmarks.load.pages import Page, seated
from benchmarks.load.wire import Visitor

CROWD = 16
POSITION = "/analysis/board/?position=4,17,30,-1/9,22,-1,40/3,5,44,-1/12,-1,2,27&die=6"


async def actions(run: Run) -> Lines:
    port = (await sites.start(run)).port
    page, (bot,) = await seated(port), await against_computers(port, 1)
    floor, by_page, by_api = await in_turn(run.size(400), page.floor, page.play_on, bot.play_on)
    yield f"a roll or move from the page ÷ the floor: {ratio(by_page, floor)}"
    yield f"a roll or move by the API ÷ the floor: {ratio(by_api, floor)}"
    crowd = [await seated(port) for _ in range(CROWD)]
    rates = await _compare_rates(run, [each.play_on for each in crowd], [each.floor for each in crowd])
    yield f"rolls and moves a second by {CROWD} players ÷ the floor's requests: {rates}"


async def rules(run: Run) -> Lines:
    """Moves alone, since the share of rolls among a game's requests depends on its rules."""
    here, *others = await sites.start_each(run)
    count = run.size(400)
    for other in others:
        pages = [await seated(site.port) for site in (here, other)]
        bots = [(await against_computers(site.port, 1))[0] for site in (here, other)]
        for how, players in ("from the page", pages), ("by the API", bots):
            moves = await in_turn(count, *(partial(_next_move, player) for player in players))
            yield f"a classic move {how} ÷ the same at {other.name}: {ratio(*moves)}"
    pages = [await seated(here.port, rules="family", seats=seats) for seats in (6, 4)]
    moves = await in_turn(count, *(partial(_next_move, page) for page in pages))
    yield f"a move from the page on six arms ÷ one on four: {ratio(*moves)}"


async def _next_move(player: Page | Bot) -> float:
    while not player.movable:
        await player.play_on()
    return await player.play_on()


async def durability(run: Run) -> Lines:
    """SQLite as the site sets it, and one that does not wait for the disk. TMPDIR chooses the disk."""
    assert run.database == "sqlite"
    both = await sites.start(run), await sites.start(run, DJANGO_SETTINGS_MODULE="floor.unsynced_settings")
    full, normal = [[(await seated(site.port)).play_on for _ in range(CROWD)] for site in both]
    yield f"a roll or move, FULL ÷ NORMAL: {ratio(*await in_turn(run.size(400), full[0], normal[0]))}"
    yield f"rolls and moves a second, FULL ÷ NORMAL: {await _compare_rates(run, full, normal)}"


async def analysis(run: Run) -> Lines:
    """While a crowd, with no rate limit, keeps asking about a four-seat position."""

    async def keep_asking() -> None:
        visitor = Visitor(port)
        while True:
            await visitor.insist("GET", POSITION)

    async def a_move_beside(visitors: int) -> float:
        asking = [asyncio.create_task(keep_asking()) for _ in range(visitors)]
        seconds = median([await page.play_on() for _ in range(run.size(50))])
        assert all(task.cancel() for task in asking), "a visitor failed"
        return seconds

    port = (await sites.start(run)).port
    page = await seated(port)
    await Visitor(port).request("GET", POSITION)
    busy, quiet = await in_turn(3, partial(a_move_beside, CROWD), partial(a_move_beside, 0))
    yield f"a move while {CROWD} visitors analyse ÷ with none: {ratio(busy, quiet)}"


async def _compare_rates(run: Run, *crowds: Sequence[Sampler]) -> str:
    rates = await in_turn(3, *(partial(per_second, crowd, run.size(4)) for crowd in crowds))
    one, other = map(median, rates)
    return f"{one / other:.0%} ({one:.0f} ÷ {other:.0f})"


MEASURES = [actions, rules, durability, analysis]
