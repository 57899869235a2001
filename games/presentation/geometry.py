"""Where things stand on the drawn board: 15 cells of 40 units, with side 0 at the bottom left."""

from functools import cache

from games.engine.board import BEFORE_START, HOME, LAST_ON_TRACK, SQUARES_A_CORNER, TRACK_SQUARES, YARD

Point = tuple[int, int]

CELL = 40
SIZE = 15 * CELL

# Side 0 only. The other three are this, turned about the centre.
_TRACK_CELLS = (
    *((6, row) for row in range(13, 8, -1)),
    *((col, 8) for col in range(5, -1, -1)),
    (0, 7),
    (0, 6),
)
_YARD_CENTRE = (120, 480)
_YARD_SPOTS = ((-45, -45), (45, -45), (-45, 45), (45, 45))
_HOME_SPOTS = ((274, 347), (326, 347), (300, 347), (300, 324))


def track_point(square: int) -> Point:
    side, along = divmod(square % TRACK_SQUARES, SQUARES_A_CORNER)
    return _turned(_centre(*_TRACK_CELLS[along]), side)


def yard_centre(side: int) -> Point:
    return _turned(_YARD_CENTRE, side)


@cache
def point(side: int, progress: int, token: int = 0) -> Point:
    """Where a token stands when it is alone. Each token has a spot of its own in the yard and at home."""
    if progress == YARD:
        (x, y), (dx, dy) = yard_centre(side), _YARD_SPOTS[token]
        return x + dx, y + dy
    if progress == HOME:
        return _turned(_HOME_SPOTS[token], side)
    if progress == BEFORE_START:
        return track_point(SQUARES_A_CORNER * side - 1)
    if progress > LAST_ON_TRACK:
        return _turned(_centre(7, 14 - (progress - LAST_ON_TRACK)), side)
    return track_point(SQUARES_A_CORNER * side + progress)


def way_back(side: int, start: int, end: int, token: int) -> list[Point]:
    """Each square that a token steps on when its moves are taken back."""
    return [point(side, progress, token) for progress in range(start - 1, end - 1, -1)]


def stack(count: int) -> list[tuple[int, int, float]]:
    """The offset and scale of each of `count` tokens that share a square, so that all can be seen."""
    if count <= 2:
        return [(0, 0, 1)] if count == 1 else [(-8, -8, 0.74), (8, 8, 0.74)]
    across, gap, scale = (2, 20, 0.62) if count <= 4 else (3, 14, 0.44) if count <= 9 else (4, 10, 0.34)
    first = -gap * (across - 1) // 2
    return [(first + gap * (n % across), first + gap * (n // across), scale) for n in range(count)]


def _centre(col: int, row: int) -> Point:
    return col * CELL + CELL // 2, row * CELL + CELL // 2


def _turned(at: Point, quarters: int) -> Point:
    x, y = at
    for _ in range(quarters % 4):
        x, y = SIZE - y, x
    return x, y
