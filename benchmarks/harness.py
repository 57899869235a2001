"""What the measures share. A measure takes a `Run`, and yields lines to print. It may be asynchronous."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from statistics import median

Lines = AsyncIterator[str]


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


async def in_turn(rounds: int, *samplers: Callable[[], Awaitable[float]]) -> list[list[float]]:
    """The samples of each. They take turns, so that a change in the machine's speed affects all alike."""
    rows = [[await sample() for sample in samplers] for _ in range(rounds)]
    return [list(column) for column in zip(*rows, strict=True)]


def ratio(seconds: Sequence[float], base: Sequence[float]) -> str:
    one, other = 1000 * median(seconds), 1000 * median(base)
    return f"{one / other:.2f} ({one:.1f} ms ÷ {other:.1f} ms)"
