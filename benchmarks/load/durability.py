"""What it costs on SQLite to wait for the disk at each commit. TMPDIR chooses the disk."""

import asyncio
from contextlib import ExitStack
from statistics import median

from benchmarks.load import measures, site


async def _per_second(port: int, seconds: float = 3) -> float:
    players = [await measures.seated(port) for _ in range(measures.PLAYERS)]
    return await measures.per_second(players, lambda player: player.play_on(measures.MODE), seconds)


async def compare(full: int, normal: int) -> None:
    """The arguments are the two sites' ports."""
    players = [await measures.seated(port) for port in (full, normal)]
    times = [
        [(await each.play_on(measures.MODE)).seconds for each in players] for _ in range(measures.SAMPLES)
    ]
    print("a roll or move, FULL ÷ NORMAL:", measures.ratio(*map(list, zip(*times, strict=True))), flush=True)
    rates = [[await _per_second(port) for port in (full, normal)] for _ in range(3)]
    synced, unsynced = map(median, zip(*rates, strict=True))
    figure = f"{synced / unsynced:.0%} ({synced:.0f} against {unsynced:.0f})"
    print("rolls and moves a second, FULL ÷ NORMAL:", figure)


if __name__ == "__main__":
    with ExitStack() as started:
        modules = ("ludo_site.settings", "benchmarks.load.unsynced_settings")
        webs = [site.start(started, "sqlite", DJANGO_SETTINGS_MODULE=module)[0] for module in modules]
        asyncio.run(compare(*(web.port for web in webs)))
