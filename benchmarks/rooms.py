"""What a room costs as its chat grows."""

import asyncio
from functools import partial

from benchmarks.harness import Lines, Run, in_turn, ratio
from benchmarks.load import sites
from benchmarks.load.pages import Page

FEW = 100


async def messages(run: Run) -> Lines:
    """Two sites with one room each. Another member wrote all the messages, and the owner has read none."""
    many = run.size(100_000)
    owners = await asyncio.gather(_owner(run, many), _owner(run, FEW))
    paths = {
        "a room's page": "/rooms/{}/",
        "the home page": "/",
        "the messages by the API": "/api/v1/rooms/{}/messages/",
    }
    for name, path in paths.items():
        samplers = [partial(_get, page, path.format(code)) for page, code in owners]
        cost = ratio(*await in_turn(run.size(200), *samplers))
        yield f"{name} with {many:,} unread messages ÷ with {FEW}: {cost}"


async def _owner(run: Run, count: int) -> tuple[Page, str]:
    """With the room's code."""
    site = await sites.start(run)
    page = Page(site.port)
    await page.sign_up("ada")
    path = await page.post_form("/rooms/new/", name="Our family")
    await site.fill("messages", count)
    assert 'data-unread="99+"' in (await page.insist("GET", path)).text
    return page, path.split("/")[2]


async def _get(page: Page, path: str) -> float:
    return (await page.request("GET", path)).seconds


MEASURES = [messages]
