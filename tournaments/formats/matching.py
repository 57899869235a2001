"""Sharing players out among tables of up to four, so that they meet new people on like points."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations, islice

from tournaments.formats.results import MatchResult

# What a draw costs. Each of these outweighs all of the next, and the last outweighs gaps in points.
MEETING_AGAIN = 10**12
ANOTHER_SMALL_TABLE = 10**8
# About how many swaps are weighed. Few players leave few good draws, so their search starts over many times.
EFFORT = 6000
MOST_STARTS = 60


def table_sizes(players: int, seats: int) -> list[int]:
    """As few tables as will do, as equal as can be, and the largest first."""
    tables = -(-players // seats)
    return [(players + tables - 1 - table) // tables for table in range(tables)]


def draw(
    points: Mapping[int, int], seats: int, earlier: Sequence[MatchResult], lots: random.Random
) -> list[list[int]]:
    """Tables for the entrants in `points`, the leaders' first."""
    costs, sizes = Costs(points, seats, earlier), table_sizes(len(points), seats)
    starts = min(MOST_STARTS, 1 + EFFORT // len(points) ** 2)
    orders = [lots.sample(sorted(points), len(points)) for _start in range(starts)]
    orders[0].sort(key=lambda entrant: -points[entrant])
    tries = [_improved([list(islice(order, size)) for size in sizes], costs) for order in map(iter, orders)]
    best = min(tries, key=lambda tables: sum(map(costs.of, tables)))
    return sorted(best, key=lambda table: -max(points[entrant] for entrant in table))


class Costs:
    def __init__(self, points: Mapping[int, int], seats: int, earlier: Sequence[MatchResult]) -> None:
        self.seats = seats
        met = Counter((one, other) for match in earlier for one in match.places for other in match.places)
        self.of_pair = {
            one: {
                other: MEETING_AGAIN * met[one, other] ** 2 + (own - theirs) ** 2
                for other, theirs in points.items()
            }
            for one, own in points.items()
        }
        self.small_tables = Counter(
            entrant for match in earlier if len(match.places) < seats for entrant in match.places
        )

    def of(self, table: Sequence[int]) -> int:
        cost = sum([self.of_pair[one][other] for one, other in combinations(table, 2)])
        if len(table) == self.seats:
            return cost
        before = sum(self.small_tables[entrant] for entrant in table)
        return cost + ANOTHER_SMALL_TABLE * before * (self.seats - len(table))


def _improved(tables: list[list[int]], costs: Costs) -> list[list[int]]:
    """Swap two players for as long as any swap lowers the cost."""
    known = [costs.of(table) for table in tables]
    has_changed = True
    while has_changed:
        has_changed = False
        for (first, one), (second, other) in combinations(enumerate(tables), 2):
            if not known[first] + known[second]:
                continue
            for here in range(len(one)):
                for there in range(len(other)):
                    one[here], other[there] = other[there], one[here]
                    after = costs.of(one), costs.of(other)
                    if sum(after) < known[first] + known[second]:
                        (known[first], known[second]), has_changed = after, True
                    else:
                        one[here], other[there] = other[there], one[here]
    return tables
