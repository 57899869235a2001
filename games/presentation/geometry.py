"""Where things stand on the two drawn boards. A square is 40 units wide, and side 0's arm points down."""

from dataclasses import dataclass
from functools import cache
from math import atan2, cos, degrees, hypot, radians, sin, tan

from games.engine.board import FOUR_ARMS, SIX_ARMS, SQUARES_A_CORNER, YARD, Board

Point = tuple[int, int]

CELL = 40

# From a side's start to the next side's: the arms to turn by, the lane, and the row counted from the centre.
_TRACK_CELLS = (
    *((0, -1, row) for row in range(4, -1, -1)),
    *((1, 1, row) for row in range(6)),
    (1, 0, 5),
    (1, -1, 5),
)
# By the number of piles that share a square: their scale, and each one's offset outwards and along the arm.
# More than two colours need more room than a square has, and take it from the yard beside it.
_STACKS: dict[int, tuple[float, tuple[Point, ...]]] = {
    1: (1, ((0, 0),)),
    2: (0.8, ((-12, 0), (16, 0))),
    3: (0.72, ((-4, -14), (-4, 14), (21, 0))),
    4: (0.72, ((-8, -14), (-8, 14), (21, -14), (21, 14))),
    5: (0.72, ((-12, -14), (-12, 14), (17, -14), (17, 14), (42, 0))),
    6: (0.72, tuple((out, along) for out in (-12, 16, 44) for along in (-14, 14))),
}
# The room that each keeps from the board's edge.
_STACK_MARGIN = 15
# Each of two tokens on a square: how far it is from the middle, and its scale.
_PAIR_OFFSET, _PAIR_SCALE = 13, 0.74


@dataclass(frozen=True, slots=True, eq=False)
class Geometry:
    """`shape` names the board's templates. The points are side 0's, measured from the board's centre.

    The tokens in a square yard keep their order on every side, and those in a round board's turn with it.
    """

    track: Board
    shape: str
    size: int
    yard: Point
    yard_spots: tuple[Point, ...]
    yard_spots_turn: bool
    yard_scale: float
    home_spots: tuple[Point, ...]
    dice: Point
    # The width of a die, by the number of dice.
    die_widths: dict[int, int]
    name_width: int
    # Whether a yard has room for a line besides the name.
    shows_aims: bool

    def angle(self, side: int) -> int:
        return 360 * side // self.track.arms

    def track_point(self, square: int) -> Point:
        side, along = divmod(square % self.track.track_squares, SQUARES_A_CORNER)
        arms, lane, row = _TRACK_CELLS[along]
        return self._cell(side + arms, lane, row)

    def tilt(self, at: Point) -> int:
        """The least turn, in degrees, that lines a square shape up with the arm that this point is on."""
        return (self._arm_angle(at) + 45) % 90 - 45

    def pair(self, at: Point) -> tuple[tuple[int, int, float], ...]:
        """The x, y and scale of two tokens on one square. They stand in a row, being tall."""
        edge = _PAIR_OFFSET + _STACK_MARGIN
        x = min(max(at[0], edge), self.size - edge)
        return (x - _PAIR_OFFSET, at[1], _PAIR_SCALE), (x + _PAIR_OFFSET, at[1], _PAIR_SCALE)

    @cache  # noqa: B019 (as for `point`)
    def stack(self, at: Point, count: int) -> tuple[tuple[int, int, float], ...]:
        """The x, y and scale of each of `count` piles on the square at this point. None covers another."""
        scale, offsets = _STACKS[count]
        angle, centre = radians(self._arm_angle(at)), self.size / 2
        x, y = at[0] - centre, at[1] - centre
        across, down = x * cos(angle) + y * sin(angle), y * cos(angle) - x * sin(angle)
        lane = round(across / CELL)
        if lane == 0:
            # No yard is beside the middle lane.
            across -= (offsets[0][0] + offsets[-1][0]) / 2
        places = [(across + (lane or 1) * out, down + along) for out, along in offsets]
        reach = max(hypot(*place) if self.shape == "round" else place[1] for place in places)
        back = max(0, reach + _STACK_MARGIN - centre)
        side = self._arm_angle(at) // self.angle(1)
        return tuple((*self._turned((x, y - back), side), scale) for x, y in places)

    def yard_centre(self, side: int) -> Point:
        return self._turned(self.yard, side)

    def dice_centre(self, side: int) -> Point:
        return self._turned(self.dice, side)

    @cache  # noqa: B019 (there are two geometries, and both last as long as the process)
    def point(self, side: int, progress: int, token: int = 0) -> Point:
        """Where a token stands when it is alone. Each token has a spot of its own in the yard and at home."""
        track = self.track
        if progress == YARD:
            dx, dy = self.yard_spots[token]
            if self.yard_spots_turn:
                return self._turned((self.yard[0] + dx, self.yard[1] + dy), side)
            x, y = self.yard_centre(side)
            return x + dx, y + dy
        if progress == track.home:
            return self._turned(self.home_spots[token], side)
        if (square := track.square(side, progress)) is None:
            return self._cell(side, 0, track.home - 1 - progress)
        return self.track_point(square)

    @property
    def inner_edge(self) -> float:
        """From the centre to an arm. The arms, three squares wide, are on the sides of a regular polygon."""
        return 1.5 * CELL / tan(radians(self.angle(1) / 2))

    def _arm_angle(self, at: Point) -> int:
        centre, arm = self.size / 2, self.angle(1)
        return arm * round(degrees(atan2(centre - at[0], at[1] - centre)) / arm)

    def _cell(self, side: int, lane: int, row: int) -> Point:
        return self._turned((CELL * lane, self.inner_edge + CELL * (row + 0.5)), side)

    def _turned(self, at: tuple[float, float], side: int) -> Point:
        (x, y), angle, centre = at, radians(self.angle(side)), self.size / 2
        across, down = x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle)
        return round(centre + across), round(centre + down)


SQUARE = Geometry(
    FOUR_ARMS,
    "square",
    size=600,
    yard=(-180, 180),
    yard_spots=((-48, -48), (48, -48), (-48, 48), (48, 48)),
    yard_spots_turn=False,
    yard_scale=1.3,
    home_spots=((-25, 45), (25, 45), (0, 45), (0, 20)),
    dice=(-180, 180),
    die_widths={1: 52, 2: 46},
    name_width=216,
    shows_aims=True,
)
ROUND = Geometry(
    SIX_ARMS,
    "round",
    size=700,
    yard=(-124, 215),
    yard_spots=((26, -45), (-52, 0), (26, 45), (0, 0)),
    yard_spots_turn=True,
    yard_scale=1.1,
    home_spots=((-12, 86), (12, 86), (-36, 86), (36, 86)),
    dice=(0, 0),
    die_widths={1: 68, 2: 50},
    name_width=168,
    shows_aims=False,
)
# By the number of seats.
GEOMETRIES = {seats: each for each in (SQUARE, ROUND) for seats in each.track.corners}
