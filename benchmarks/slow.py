"""What waiting slow games cost the rest of the site."""

import sys
from collections.abc import Awaitable, Callable
from functools import partial
from subprocess import PIPE, Popen

from benchmarks.harness import Lines, Run, in_turn, ratio
from benchmarks.live import in_a_duel
from benchmarks.load import sites


async def waiting(run: Run) -> Lines:
    """Two sites are timed in turn: one in which slow games are waiting, and one with none."""
    both, count = [await sites.start(run), await sites.start(run)], run.size(100_000)
    await both[0].fill("slow_games", count)
    assert both[0].count("games_game WHERE turn_hours IS NOT NULL AND due_at IS NOT NULL") > count
    compared = f"with {count:,} slow games waiting ÷ with none"
    duels = [await in_a_duel(site) for site in both]
    moves = await in_turn(run.size(400), *(duel.move for duel in duels))
    yield f"a live move, until both pages have it, {compared}: {ratio(*moves)}"
    timers = [_loop_timer(run, site) for site in both]
    for loop, what in (("sweeper", "a pass of the sweeper"), ("heartbeat", "reading the running clocks")):
        passes = await in_turn(run.size(1000), *(partial(timer, loop) for timer in timers))
        yield f"{what} {compared}: {ratio(*passes)}"


def _loop_timer(run: Run, site: sites.Site) -> Callable[[str], Awaitable[float]]:
    command = [sys.executable, "-m", "loops"]
    process = Popen(command, stdin=PIPE, stdout=PIPE, env=site.environment, text=True)
    run.cleanup.enter_context(process)

    async def seconds(loop: str) -> float:
        assert process.stdout
        print(loop, file=process.stdin, flush=True)
        return float(process.stdout.readline())

    return seconds


MEASURES = [waiting]
