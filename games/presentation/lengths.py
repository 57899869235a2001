"""The lengths that the site quotes. `python -m benchmarks.pace` measures them, and fails if one is wrong."""

# By rules and seats: the minutes of a typical game at normal speed against computers, and among people.
MINUTES = {
    ("family", 2): (6, 9),
    ("family", 3): (8, 15),
    ("family", 4): (11, 24),
    ("blitz", 2): (4, 5),
    ("blitz", 3): (5, 9),
    ("blitz", 4): (8, 17),
    ("classic", 2): (6, 9),
    ("classic", 3): (8, 14),
    ("classic", 4): (11, 22),
    ("teams", 4): (10, 20),
    ("hunter", 2): (6, 10),
    ("hunter", 3): (8, 14),
    ("hunter", 4): (10, 20),
    ("nordic", 2): (7, 11),
    ("nordic", 3): (10, 20),
    ("nordic", 4): (17, 36),
    ("duel", 2): (6, 8),
}


def minutes(card: str, seats: int, against_computers: bool) -> int:
    """Rules that are for one number of seats ignore `seats`."""
    alone, together = MINUTES[card, {"teams": 4, "duel": 2}.get(card, seats)]
    return alone if against_computers else together
