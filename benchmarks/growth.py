"""What requests cost as the database fills. Each is timed in turn with the floor, whose tables stay small."""

from functools import partial

from benchmarks.harness import Lines, Run, Sampler, in_turn, ratio
from benchmarks.load import sites
from benchmarks.load.pages import Page, seated

DAYS = 10


async def games(run: Run) -> Lines:
    site, count = await sites.start(run), run.size(1_000_000)
    page = await seated(site.port)
    yield f"a move on a new site {await _over_the_floor(run, page, page.play_on)}"
    await site.fill("games", count, 2)
    await page.open(await page.become_a_guest())
    yield f"a move with {count:,} games stored {await _over_the_floor(run, page, page.play_on)}"


async def lobby(run: Run) -> Lines:
    site, count = await sites.start(run), run.size(1_000_000)
    # The first user gets all the stored games, so the lobby is opened by the second.
    await Page(site.port).become_a_guest()
    page = await seated(site.port)
    yield f"the lobby on a new site {await _over_the_floor(run, page, partial(_get, page, '/lobby/'))}"
    await site.fill("duels", count)
    cost = await _over_the_floor(run, page, partial(_get, page, "/lobby/"))
    yield f"the lobby with {count:,} duels stored {cost}"


async def leaderboards(run: Run) -> Lines:
    for players in (100, run.size(100_000)):
        site = await sites.start(run)
        page = Page(site.port)
        await page.sign_up("ada")
        await site.fill("results", players, DAYS)
        cost = await _over_the_floor(run, page, partial(_get, page, "/daily/today/leaderboard/"))
        yield f"a leaderboard's first page with {players * DAYS:,} results {cost}"


async def leagues(run: Run) -> Lines:
    """Every member has played on each of 60 days."""
    for members in (12, 500):
        site = await sites.start(run)
        page = Page(site.port)
        await page.sign_up("ada")
        await site.fill("league", members, run.size(60))
        cost = await _over_the_floor(run, page, partial(_get, page, "/leagues/league/"))
        yield f"the first page of a league of {members} {cost}"


async def _get(page: Page, path: str) -> float:
    answer = await page.request("GET", path)
    return await _get(page, answer.headers["location"]) if "location" in answer.headers else answer.seconds


async def _over_the_floor(run: Run, page: Page, request: Sampler) -> str:
    return f"÷ the floor: {ratio(*await in_turn(run.size(100), request, page.floor))}"


MEASURES = [games, lobby, leaderboards, leagues]
