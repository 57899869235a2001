"""The board's squares, and where a token's progress puts it."""

TRACK_SQUARES = 52
SQUARES_A_CORNER = 13

YARD = -1
START = 0
LAST_ON_TRACK = 50
HOME = 56

START_SQUARES = frozenset({0, 13, 26, 39})
STAR_SQUARES = frozenset({8, 21, 34, 47})
SAFE_SQUARES = START_SQUARES | STAR_SQUARES

# The corner of each seat, by the number of seats.
CORNERS = {2: (0, 2), 3: (0, 1, 2), 4: (0, 1, 2, 3)}


def square(corner: int, progress: int) -> int | None:
    """The track square of a token from `corner`, or None in its yard, its home column or home."""
    if START <= progress <= LAST_ON_TRACK:
        return (SQUARES_A_CORNER * corner + progress) % TRACK_SQUARES
    return None


def is_exposed(progress: int) -> bool:
    """Whether a token here can be captured. The answer is the same from every corner."""
    return START <= progress <= LAST_ON_TRACK and progress not in SAFE_SQUARES


def distance_left(tokens: tuple[int, ...]) -> int:
    """The squares that these tokens have yet to go, with leaving the yard counted as one."""
    return sum(HOME - progress for progress in tokens)
