"""The draw of a knockout."""

import random
from collections import defaultdict
from collections.abc import Collection, Sequence

from tournaments.formats import matching
from tournaments.formats.results import MatchResult


def draw(
    entrants: Collection[int], seats: int, earlier: Sequence[MatchResult], lots: random.Random
) -> dict[int, list[int]]:
    """The next round's tables, by number. `entrants` are those who are still in, two or more."""
    if seats > 2:
        return dict(enumerate(matching.draw(dict.fromkeys(entrants, 0), seats, earlier, lots)))
    if not earlier:
        return _first_round(lots.sample(sorted(entrants), len(entrants)))
    last_round = max(match.round for match in earlier)
    tables = defaultdict(list)
    for match in sorted(earlier, key=lambda match: match.number):
        if match.round == last_round:
            for entrant in match.places.keys() & entrants:
                tables[match.number // 2].append(entrant)
    return dict(tables)


def going_on(players: int, tables_in_round: int) -> int:
    """The winner of a two or of the final, and otherwise the best two."""
    return 2 if players > 2 and tables_in_round > 1 else 1


def rounds_after(tables: int) -> int:
    """How many rounds follow one of this many tables. Each has half as many as the last, rounded up."""
    return (tables - 1).bit_length()


def _first_round(entrants: list[int]) -> dict[int, list[int]]:
    """Enough byes that no later round needs one."""
    size = 2 ** rounds_after(len(entrants)) // 2
    # Counting with the digits reversed goes from one half of the bracket to the other, and so on down.
    spread = sorted(range(size), key=lambda number: f"{number:b}".zfill(size.bit_length())[::-1])
    tables: dict[int, list[int]] = {number: [] for number in range(size)}
    for index, entrant in enumerate(entrants):
        tables[spread[index % size]].append(entrant)
    return tables
