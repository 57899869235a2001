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
_YARD_SPOTS = ((-48, -48), (48, -48), (-48, 48), (48, 48))
_HOME_SPOTS = ((275, 345), (325, 345), (300, 345), (300, 320))
# By the number of things that share a square: the offset and scale of each, so that none covers another.
STACKS: dict[int, tuple[tuple[int, int, float], ...]] = {
    1: ((0, 0, 1),),
    2: ((-10, 0, 0.72), (10, 0, 0.72)),
    3: ((0, -12, 0.64), (-12, 9, 0.64), (12, 9, 0.64)),
    4: ((-12, -13, 0.6), (12, -13, 0.6), (-12, 12, 0.6), (12, 12, 0.6)),
}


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


def _centre(col: int, row: int) -> Point:
    return col * CELL + CELL // 2, row * CELL + CELL // 2


def _turned(at: Point, quarters: int) -> Point:
    x, y = at
    for _ in range(quarters % 4):
        x, y = SIZE - y, x
    return x, y
