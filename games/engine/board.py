"""The two boards, and where a token's progress puts it."""

from dataclasses import dataclass

SQUARES_A_CORNER = 13
_START_TO_STAR = 8
_COLUMN_SQUARES = 5

YARD = -1
START = 0


@dataclass(frozen=True, slots=True)
class Board:
    """`before_start` is the progress of the track square between `last_on_track` and the start.

    Only a token that goes round again stands there. `corners` has each seat's corner, by the number of seats.
    """

    arms: int
    track_squares: int
    last_on_track: int
    home: int
    before_start: int
    start_squares: frozenset[int]
    star_squares: frozenset[int]
    corners: dict[int, tuple[int, ...]]

    def __hash__(self) -> int:
        return self.arms

    @property
    def safe_squares(self) -> frozenset[int]:
        """Under the classic rule. `Rules.safe_squares` has those of a game."""
        return self.start_squares | self.star_squares

    def square(self, corner: int, progress: int) -> int | None:
        """The track square of a token from `corner`, or None in its yard, its home column or home."""
        if START <= progress <= self.last_on_track:
            return (SQUARES_A_CORNER * corner + progress) % self.track_squares
        if progress == self.before_start:
            return (SQUARES_A_CORNER * corner - 1) % self.track_squares
        return None

    def progress_at(self, corner: int, track_square: int) -> int:
        """The inverse of `square`."""
        progress = (track_square - SQUARES_A_CORNER * corner) % self.track_squares
        return progress if progress <= self.last_on_track else self.before_start

    def is_on_track(self, progress: int) -> bool:
        return START <= progress <= self.last_on_track or progress == self.before_start

    def has_turned_in(self, progress: int) -> bool:
        """Whether a token is in its home column or home."""
        return self.last_on_track < progress <= self.home

    def is_exposed(self, progress: int, safe_squares: frozenset[int] | None = None) -> bool:
        """Whether a lone token here can be captured. The answer is the same from every corner."""
        safe = self.safe_squares if safe_squares is None else safe_squares
        return self.is_on_track(progress) and progress not in safe

    def distance_left(self, tokens: tuple[int, ...]) -> int:
        """The squares that these tokens have yet to go, with leaving the yard counted as one."""
        return sum(self.home - (YARD if progress == self.before_start else progress) for progress in tokens)


def _board(arms: int, corners: dict[int, tuple[int, ...]]) -> Board:
    track_squares = SQUARES_A_CORNER * arms
    last_on_track = track_squares - 2
    home = last_on_track + _COLUMN_SQUARES + 1
    starts = frozenset(range(0, track_squares, SQUARES_A_CORNER))
    stars = frozenset(start + _START_TO_STAR for start in starts)
    return Board(arms, track_squares, last_on_track, home, home + 1, starts, stars, corners)


FOUR_ARMS = _board(4, {2: (0, 2), 3: (0, 1, 2), 4: (0, 1, 2, 3)})
SIX_ARMS = _board(6, {5: (0, 1, 2, 3, 4), 6: (0, 1, 2, 3, 4, 5)})

# By the number of seats.
BOARDS = {seats: board for board in (FOUR_ARMS, SIX_ARMS) for seats in board.corners}

# These hold for four arms only. Code for any game asks `State.board` or `Rules.board`.
TRACK_SQUARES = FOUR_ARMS.track_squares
LAST_ON_TRACK = FOUR_ARMS.last_on_track
HOME = FOUR_ARMS.home
BEFORE_START = FOUR_ARMS.before_start
START_SQUARES = FOUR_ARMS.start_squares
STAR_SQUARES = FOUR_ARMS.star_squares
SAFE_SQUARES = FOUR_ARMS.safe_squares
CORNERS = FOUR_ARMS.corners
square = FOUR_ARMS.square
progress_at = FOUR_ARMS.progress_at
is_on_track = FOUR_ARMS.is_on_track
is_exposed = FOUR_ARMS.is_exposed
distance_left = FOUR_ARMS.distance_left
