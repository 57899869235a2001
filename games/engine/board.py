"""The board's squares, and where a token's progress puts it."""

TRACK_SQUARES = 52
SQUARES_A_CORNER = 13

YARD = -1
START = 0
LAST_ON_TRACK = 50
HOME = 56
# The track square between progress 50 and the start. Only a token that goes round again stands there.
BEFORE_START = 57

START_SQUARES = frozenset({0, 13, 26, 39})
STAR_SQUARES = frozenset({8, 21, 34, 47})
SAFE_SQUARES = START_SQUARES | STAR_SQUARES

# The corner of each seat, by the number of seats.
CORNERS = {2: (0, 2), 3: (0, 1, 2), 4: (0, 1, 2, 3)}


def square(corner: int, progress: int) -> int | None:
    """The track square of a token from `corner`, or None in its yard, its home column or home."""
    if START <= progress <= LAST_ON_TRACK:
        return (SQUARES_A_CORNER * corner + progress) % TRACK_SQUARES
    if progress == BEFORE_START:
        return (SQUARES_A_CORNER * corner - 1) % TRACK_SQUARES
    return None


def progress_at(corner: int, track_square: int) -> int:
    """The inverse of `square`."""
    progress = (track_square - SQUARES_A_CORNER * corner) % TRACK_SQUARES
    return progress if progress <= LAST_ON_TRACK else BEFORE_START


def is_on_track(progress: int) -> bool:
    return START <= progress <= LAST_ON_TRACK or progress == BEFORE_START


def is_exposed(progress: int, safe_squares: frozenset[int] = SAFE_SQUARES) -> bool:
    """Whether a lone token here can be captured. The answer is the same from every corner."""
    return is_on_track(progress) and progress not in safe_squares


def distance_left(tokens: tuple[int, ...]) -> int:
    """The squares that these tokens have yet to go, with leaving the yard counted as one."""
    return sum(HOME + 1 if progress == BEFORE_START else HOME - progress for progress in tokens)
