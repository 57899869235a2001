"""The two rule sets."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Rules:
    name: str
    blockades: bool
    third_six_takes_back_turn: bool
    seat_counts: tuple[int, ...]
    token_counts: tuple[int, ...]


CLASSIC = Rules(
    "classic", blockades=False, third_six_takes_back_turn=False, seat_counts=(2, 3, 4), token_counts=(2, 4)
)
DUEL = Rules("duel", blockades=True, third_six_takes_back_turn=True, seat_counts=(2,), token_counts=(4,))

RULES = {rules.name: rules for rules in (CLASSIC, DUEL)}
