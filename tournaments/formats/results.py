"""What a match gave each of its players."""

from collections.abc import Mapping
from dataclasses import dataclass

# It divides by one, two and three rivals, so every place earns whole points.
POINTS_FOR_A_WIN = 6


@dataclass(frozen=True, slots=True)
class MatchResult:
    """One table in one round. A table of one is a bye."""

    round: int
    # From 0. In a knockout of twos, matches 2n and 2n + 1 lead to the next round's match n.
    number: int
    # By entrant. None until it is over, and for someone who did not come, or left.
    places: Mapping[int, int | None]
    # In a knockout, how many of its players go on.
    going_on: int = 0
    is_over: bool = True

    def goes_on(self, entrant: int) -> bool:
        place = self.places[entrant]
        return place is not None and place <= self.going_on

    def points(self, entrant: int) -> int:
        """A win's points, times the share of its rivals that the entrant finished ahead of."""
        place, size = self.places[entrant], len(self.places)
        if place is None:
            return 0
        return POINTS_FOR_A_WIN * (size - place) // (size - 1) if size > 1 else POINTS_FOR_A_WIN
