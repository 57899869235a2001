"""The lengths that the site quotes. `python -m benchmarks browser lengths` measures them."""

# By rules and seats: the minutes of a typical game at normal speed against computers, and among people.
MINUTES = {
    ("family", 2): (5, 8),
    ("family", 3): (8, 14),
    ("family", 4): (11, 23),
    ("blitz", 2): (3, 5),
    ("blitz", 3): (4, 9),
    ("blitz", 4): (7, 15),
    ("classic", 2): (6, 8),
    ("classic", 3): (7, 14),
    ("classic", 4): (10, 21),
    ("teams", 4): (9, 18),
    ("hunter", 2): (6, 9),
    ("hunter", 3): (7, 13),
    ("hunter", 4): (9, 19),
    ("nordic", 2): (7, 10),
    ("nordic", 3): (10, 19),
    ("nordic", 4): (16, 33),
    ("two-dice", 2): (4, 5),
    ("two-dice", 3): (4, 6),
    ("two-dice", 4): (3, 5),
    ("three-tries", 2): (6, 8),
    ("three-tries", 3): (8, 14),
    ("three-tries", 4): (10, 20),
    ("party", 2): (2, 3),
    ("party", 3): (3, 5),
    ("party", 4): (4, 8),
    ("duel", 2): (5, 8),
}


def minutes(card: str, seats: int, against_computers: bool) -> int:
    """Rules that are for one number of seats ignore `seats`."""
    alone, together = MINUTES[card, {"teams": 4, "duel": 2}.get(card, seats)]
    return alone if against_computers else together
