"""The lengths that the site quotes. `python -m benchmarks browser lengths` measures them."""

from games.presentation.options import CARDS

# By rules, for each number of seats from two: the minutes of a typical game at normal speed against
# computers, and among people.
_BY_CARD: dict[str, list[tuple[int, int] | None]] = {
    "family": [(5, 8), (8, 14), (11, 23), (21, 48), (34, 73)],
    "blitz": [(3, 5), (4, 9), (7, 15), (18, 39), (20, 48)],
    "classic": [(6, 8), (7, 14), (10, 21), (23, 49), (30, 71)],
    "teams": [None, None, (9, 18)],
    "hunter": [(6, 9), (7, 13), (9, 19), (20, 46), (27, 63)],
    "nordic": [(7, 10), (10, 19), (16, 33), (33, 71), (54, 122)],
    "two-dice": [(4, 5), (4, 6), (3, 5), (5, 9), (5, 9)],
    "three-tries": [(6, 8), (8, 14), (10, 20), (21, 44), (34, 75)],
    "party": [(2, 3), (3, 5), (4, 8), (6, 13), (8, 19)],
    "duel": [(5, 8)],
}
MINUTES = {(card, seats): each for card, row in _BY_CARD.items() for seats, each in enumerate(row, 2) if each}


def minutes(card: str, seats: int, against_computers: bool) -> int:
    """Rules that are for one number of seats ignore `seats`."""
    alone, together = MINUTES[card, CARDS[card].seats or seats]
    return alone if against_computers else together
