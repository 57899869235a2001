"""The lengths that the site quotes. `python -m benchmarks browser lengths` measures them."""

from games.presentation.options import CARDS

# By rules, for each number of seats from two: the minutes of a typical game at normal speed against
# computers, and among people.
_BY_CARD: dict[str, list[tuple[int, int] | None]] = {
    "family": [(5, 9), (8, 15), (11, 24), (23, 51), (31, 74)],
    "blitz": [(3, 5), (5, 10), (7, 15), (13, 32), (18, 46)],
    "classic": [(5, 9), (8, 15), (10, 22), (22, 50), (29, 69)],
    "teams": [None, None, (9, 20)],
    "hunter": [(6, 9), (8, 15), (10, 21), (20, 46), (25, 60)],
    "nordic": [(7, 11), (10, 19), (16, 36), (32, 76), (46, 113)],
    "two-dice": [(3, 5), (4, 6), (4, 6), (5, 9), (5, 9)],
    "three-tries": [(5, 8), (8, 13), (10, 21), (23, 49), (33, 71)],
    "party": [(2, 3), (3, 5), (4, 8), (5, 13), (8, 21)],
    "duel": [(6, 8)],
}
MINUTES = {(card, seats): each for card, row in _BY_CARD.items() for seats, each in enumerate(row, 2) if each}


def minutes(card: str, seats: int, against_computers: bool) -> int:
    """Rules that are for one number of seats ignore `seats`."""
    alone, together = MINUTES[card, CARDS[card].seats or seats]
    return alone if against_computers else together
