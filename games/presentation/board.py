"""The board as SVG, drawn from a position alone. Its parts are in templates/games/board/."""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby
from math import dist
from operator import itemgetter
from typing import NamedTuple, Self

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.colours import COLOURS, colours_for
from games.engine.board import SQUARES_A_CORNER, YARD
from games.engine.routes import route
from games.engine.safety import protection
from games.engine.state import Roll, State, Tokens
from games.engine.turns import blockades
from games.presentation.geometry import CELL, GEOMETRIES, Geometry, Point
from games.presentation.parts import joined, part

_HOME_SCALE = 0.7
# The radius of a ring round a token of full size.
_RING = 25
_LARGEST_RING = 1.15
# An arm's squares, by lane and row, and those of them that have its colour: the start and the home column.
_ARM = {(lane, row) for lane in (-1, 0, 1) for row in range(6)}
_OWN_SQUARES = {(-1, 4)} | {(0, row) for row in range(5)}
# A name that may be too long at the width of its usual letters is squeezed to fit its yard.
_NAME_LETTER_WIDTH = 14
_AIM_LETTER_WIDTH = 10.5
_SQUEEZED_LETTER_WIDTH = 12

# These differ too often for `part` to keep them, and a template takes several times as long as a format.
_LAYERS = '<g class="rings">{}</g><g class="walls">{}</g><g class="tokens">{}</g>'
_TRAIL = '<g class="trail {} {}" data-for="{}"><polyline points="{}"/><circle cx="{}" cy="{}" r="19"/></g>'

# The x, y and scale of a token, and then the number in its pile if it is drawn as one.
Spot = tuple[int, int, float] | tuple[int, int, float, int]
# The x, y, colour and shape of a mark, and then its tilt if it is on a slanting arm.
Mark = tuple[int | str, ...]


class Face(NamedTuple):
    """A die as it is drawn. Its `number` is 0 until it has been rolled."""

    number: int
    is_used: bool = False


def faces(roll: Roll | None, count: int) -> tuple[Face, ...]:
    """The `count` dice of a roll, in the order rolled. Of a double, the first is used first."""
    if roll is None:
        return (Face(0),) * count
    dice, left = roll.dice, roll.left
    return tuple(Face(die, dice[index:].count(die) > left.count(die)) for index, die in enumerate(dice))


@dataclass(frozen=True, slots=True)
class Board:
    """A board for these seats' colours, turned so that the arm of seat `near` is at the bottom."""

    colours: tuple[str, ...]
    near: int
    safe_squares: frozenset[int]
    dice_count: int

    @classmethod
    def of(cls, state: State, near: int = 0) -> Self:
        rules = state.rules
        return cls(colours_for(rules, len(state.tokens)), near, rules.safe_squares, rules.dice)

    @property
    def geometry(self) -> Geometry:
        return GEOMETRIES[len(self.colours)]

    @property
    def shape(self) -> str:
        """A class for the SVG that holds it."""
        return self.geometry.shape

    @property
    def box(self) -> str:
        """The viewBox of the SVG that holds it."""
        return f"0 0 {self.geometry.size} {self.geometry.size}"

    def side(self, seat: int) -> int:
        """The seat's arm, counted clockwise from the bottom."""
        track = self.geometry.track
        corners = track.corners[len(self.colours)]
        return (corners[seat] - corners[self.near]) % track.arms

    def point(self, seat: int, progress: int, token: int = 0) -> Point:
        return self.geometry.point(self.side(seat), progress, token)

    def ground(self) -> SafeString:
        return _ground(self)

    def spots(self, state: State) -> tuple[tuple[Spot, ...], ...]:
        """Where each token is drawn, by seat. The tokens of a pile have the same spot."""
        return _spots(self, state.tokens)

    def marks(self, state: State) -> list[Mark]:
        """Whatever lies under the tokens."""
        turned, held = SQUARES_A_CORNER * state.corners[self.near], blockades(state).items()
        marks = [self._mark(self.geometry.track_point(at - turned), seat, "wall") for at, seat in held]
        for seat in range(len(self.colours)):
            own = state.tokens[seat] if state.rules.stacks == "safe" else ()
            stacked = [at for at in own if own.count(at) > 1]
            shapes = {at: "pair" for at in stacked if protection(state, seat, at) == "safe_stack"}
            if not state.column_is_open(seat):
                first, *rest = range(state.board.last_on_track + 1, state.board.home)
                shapes |= dict.fromkeys(rest, "shut") | {first: "lock"}
            marks += [self._mark(self.point(seat, at), seat, shape) for at, shape in shapes.items()]
        return marks

    def route(self, state: State, die: int, token: int) -> list[Point]:
        seat = state.moving
        return [self.point(seat, at, token) for at in route(state, die, token)]

    def pieces(
        self,
        state: State,
        movable: Collection[int] = (),
        held: Collection[int] = (),
        why_not: Mapping[int, str] = {},
    ) -> SafeString:
        """Rings, marks and tokens, so that a ring hides nothing. The arguments are about the mover's."""
        marks = [part("mark", mark=mark) for mark in self.marks(state)]
        moving, spots = state.moving, self.spots(state)
        ringed: dict[tuple[str, Point], tuple[Spot, ...]] = defaultdict(tuple)
        tokens = [
            each
            for seat, colour in enumerate(self.colours)
            if seat != moving
            for each in _tokens(colour, seat, spots[seat])
        ]
        for token, progress in enumerate(state.tokens[moving]):
            mark = "movable" if token in movable else "held" if token in held else ""
            spot = spots[moving][token]
            tokens.append(_token(self.colours[moving], moving, token, spot, mark, why_not.get(token, "")))
            if mark:
                ringed[mark, self.point(moving, progress, token)] += (spot,)
        # Piles come last, so that no token covers a count.
        drawn = [markup for _is_pile, markup in sorted(tokens, key=itemgetter(0))]
        rings = [_ring(mark, own) for (mark, _square), own in ringed.items()]
        return format_html(_LAYERS, joined(rings), joined(marks), joined(drawn))

    def trails(self, state: State, die: int, tokens: Sequence[int], kind: str = "") -> SafeString:
        """For each token, a dotted line to a mark where it would land."""
        seat, trails = state.moving, []
        for token in tokens:
            start = self.point(seat, state.tokens[seat][token], token)
            way = self.route(state, die, token)
            points = "".join(f"{x},{y} " for x, y in [start, *way])
            trails.append(format_html(_TRAIL, self.colours[seat], kind, token, points, *way[-1]))
        return joined(trails)

    def dice(self, seat: int, roll: Roll | None) -> SafeString:
        """Where the seat throws them. With no roll they are not seen, and wait for a script to show one."""
        x, y = self.geometry.dice_centre(self.side(seat))
        count = self.dice_count
        width = self.geometry.die_widths[count]
        left = x - count * width // 2
        drawn = tuple((left + index * width, face) for index, face in enumerate(faces(roll, count)))
        return part("dice", dice=drawn, y=y - width // 2, width=width)

    def yard(
        self,
        seat: int,
        name: str,
        aim: str = "",
        roll: Roll | None = None,
        has_dice: bool = True,
        **details: Hashable,
    ) -> SafeString:
        """A seat's name on its yard, and its dice. `details` are the other values of _yard.html."""
        geometry, side = self.geometry, self.side(seat)
        x, y = geometry.yard_centre(side)
        details |= {"x": x, "y": y, "is_near": y > geometry.size / 2, "angle": geometry.angle(side)}
        details["width"] = _squeezed(name, _NAME_LETTER_WIDTH, geometry.name_width)
        details["aim_width"] = _squeezed(aim, _AIM_LETTER_WIDTH, geometry.name_width)
        details |= {"colour": self.colours[seat], "shape": self.shape}
        details["dice"] = self.dice(seat, roll) if has_dice else ""
        return part("yard", seat=seat, name=name, aim=aim, **details)

    def _mark(self, at: Point, seat: int, shape: str) -> Mark:
        mark = (*at, self.colours[seat], shape)
        return (*mark, tilt) if (tilt := self.geometry.tilt(at)) else mark


# A step's script and the board after it both ask, and a roll moves nothing.
@lru_cache(maxsize=1024)
def _spots(board: Board, tokens: Tokens) -> tuple[tuple[Spot, ...], ...]:
    geometry = board.geometry
    scales = {YARD: geometry.yard_scale, geometry.track.home: _HOME_SCALE}
    sharing: dict[Point, list[tuple[int, int]]] = defaultdict(list)
    spots: list[list[Spot]] = [[] for _seat in tokens]
    for seat, own in enumerate(tokens):
        side = board.side(seat)
        for token, progress in enumerate(own):
            x, y = geometry.point(side, progress, token)
            sharing[x, y].append((seat, token))
            spots[seat].append((x, y, scales.get(progress, 1)))
    for (x, y), group in sharing.items():
        if len(group) == 1:
            continue
        if len(group) == 2:
            for (seat, token), spot in zip(group, geometry.pair((x, y)), strict=True):
                spots[seat][token] = spot
            continue
        # With more on a square, the tokens of each colour are drawn as one pile that shows their number.
        piles = [list(pile) for _seat, pile in groupby(group, key=itemgetter(0))]
        for pile, spot in zip(piles, geometry.stack((x, y), len(piles)), strict=True):
            for seat, token in pile:
                spots[seat][token] = (*spot, len(pile))
    return tuple(map(tuple, spots))


@lru_cache(maxsize=1024)
def _tokens(colour: str, seat: int, spots: tuple[Spot, ...]) -> tuple[tuple[bool, SafeString], ...]:
    """Those of a seat that is not moving."""
    return tuple(_token(colour, seat, token, spot) for token, spot in enumerate(spots))


def _token(
    colour: str, seat: int, token: int, spot: Spot, mark: str = "", why: str = ""
) -> tuple[bool, SafeString]:
    """Whether it is part of a pile, and its markup."""
    return len(spot) > 3, part("token", colour=colour, seat=seat, token=token, spot=spot, mark=mark, why=why)


@lru_cache(maxsize=1024)
def _ring(mark: str, spots: tuple[Spot, ...]) -> SafeString:
    """Round a seat's tokens on one square."""
    places = {spot[:2] for spot in spots}
    x, y = (round(sum(each) / len(places)) for each in zip(*places, strict=True))
    radius = max(dist((x, y), place) for place in places) + _RING * min(spots[0][2], _LARGEST_RING)
    return part("ring", mark=mark, x=x, y=y, scale=round(radius / _RING, 2))


def _squeezed(text: str, letter_width: float, room: int) -> int | None:
    """The width in which to draw a line of a yard, or None if it fits as it is."""
    letters = sum(unicodedata.category(letter) not in ("Mn", "Mc", "Me", "Cf") for letter in text)
    return min(_SQUEEZED_LETTER_WIDTH * letters, room) if letters * letter_width > room else None


def _squares(cells: Collection[tuple[int, int]]) -> str:
    """A path, measured from the middle of an arm's inner edge."""
    return "".join(f"M{CELL * lane - 13} {CELL * row + 7}h26v26h-26z" for lane, row in sorted(cells))


@cache
def _ground(board: Board) -> SafeString:
    geometry, stars = board.geometry, board.geometry.track.star_squares
    seated = {board.side(seat): colour for seat, colour in enumerate(board.colours)}
    spare = [colour for colour in COLOURS if colour not in board.colours]
    sides = [seated.get(side) or f"{spare.pop(0)} vacant" for side in range(geometry.track.arms)]
    # The safe squares look the same from every corner, so turning the board does not move them.
    marks = [
        {"at": geometry.track_point(at), "star": at in stars, "colour": sides[at // SQUARES_A_CORNER]}
        for at in sorted(board.safe_squares)
    ]
    context = {
        "shape": board.shape,
        "sides": [(geometry.angle(side), colour, side in seated) for side, colour in enumerate(sides)],
        "wells": [geometry.point(0, YARD, token) for token in range(len(geometry.yard_spots))],
        "marks": marks,
        "centre": geometry.size // 2,
        "arm_top": geometry.size // 2 + round(geometry.inner_edge),
        "plain_squares": _squares(_ARM - _OWN_SQUARES),
        "own_squares": _squares(_OWN_SQUARES),
    }
    return SafeString(render_to_string("games/board/_ground.html", context))
