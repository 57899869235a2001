"""The plot of how everyone did, in whole numbers so that no language reformats them."""

from dataclasses import dataclass

from daily.services import scores

# Bars stand on FLOOR, with room above the tallest for the word "You".
FLOOR, TALLEST, SLOT, GAP = 76, 56, 18, 16
BARS = 7


@dataclass(frozen=True, slots=True)
class Bar:
    x: int
    height: int
    players: int
    # The rolls, or the squares to go, that it covers.
    low: int
    high: int
    is_yours: bool

    @property
    def y(self) -> int:
        return FLOOR - self.height


@dataclass(frozen=True, slots=True)
class Group:
    kind: str
    middle: int
    bars: list[Bar]
    low: int
    high: int

    @property
    def players(self) -> int:
        return sum(bar.players for bar in self.bars)


def spread(players: dict[int, int], yours: int | None = None) -> list[Group]:
    """Winners, losers and resignations, best on the left, from the number of players on each score."""
    kinds = [
        ("won", 0, scores.LOST, BARS),
        ("lost", scores.LOST, scores.GAVE_UP, BARS),
        ("resigned", scores.GAVE_UP, scores.GAVE_UP + 1, 1),
    ]
    binned = []
    for kind, base, limit, bars in kinds:
        values = {score - base: count for score, count in players.items() if base <= score < limit}
        low, high = min(values, default=0), max(values, default=0)
        step = (high - low) // bars + 1
        counts = [0] * bars
        for value, count in values.items():
            counts[(value - low) // step] += count
        binned.append((kind, base, low, high, step, counts))
    most = max(1, *(max(counts) for *_rest, counts in binned))
    groups, x = [], 2
    for kind, base, low, high, step, counts in binned:
        drawn = []
        for index, count in enumerate(counts):
            first, last = low + index * step, low + (index + 1) * step - 1
            is_yours = bool(count) and yours is not None and first <= yours - base <= last
            height = max(4, TALLEST * count // most) if count else 1
            drawn.append(Bar(x + index * SLOT, height, count, first, last, is_yours))
        groups.append(Group(kind, x + (len(counts) * SLOT - 2) // 2, drawn, low, high))
        x += len(counts) * SLOT + GAP
    return groups
