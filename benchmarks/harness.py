"""What the measures share. A measure takes a `Run`, and yields lines to print. It may be asynchronous."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from statistics import median

Lines = AsyncIterator[str]
# It does something once, and gives what it measured.
Sampler = Callable[[], Awaitable[float]]


@dataclass(frozen=True)
class Run:
    is_quick: bool
    database: str
    # Another copy of the source to compare with: a folder or a commit.
    against: str | None
    # It is closed when the measure ends.
    cleanup: ExitStack

    def size(self, full: int, least: int = 1) -> int:
        return max(least, full // 10) if self.is_quick else full


async def in_turn(rounds: int, *samplers: Sampler) -> list[list[float]]:
    """The samples of each. They take turns, so that a change in the machine's speed affects all alike."""
    rows = [[await sample() for sample in samplers] for _ in range(rounds)]
    return [list(column) for column in zip(*rows, strict=True)]


async def per_second(jobs: Sequence[Sampler], seconds: float) -> float:
    """How many are done a second, when each is repeated without pause, and all at once."""

    async def repeat(job: Sampler) -> int:
        count = 0
        while time.perf_counter() < began + seconds:
            await job()
            count += 1
        return count

    began = time.perf_counter()
    return sum(await asyncio.gather(*map(repeat, jobs))) / (time.perf_counter() - began)


def ratio(seconds: Sequence[float], base: Sequence[float]) -> str:
    one, other = 1000 * median(seconds), 1000 * median(base)
    return f"{one / other:.2f} ({one:.1f} ms ÷ {other:.1f} ms)"
