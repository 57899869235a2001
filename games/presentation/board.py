"""The board as SVG, drawn from a position alone. Its markup is in templates/games/board/."""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import Self

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from games.colours import colours_for
from games.engine.board import (
    CORNERS,
    HOME,
    LAST_ON_TRACK,
    SAFE_SQUARES,
    SQUARES_A_CORNER,
    STAR_SQUARES,
    YARD,
)
from games.engine.routes import route
from games.engine.safety import protection
from games.engine.state import State
from games.engine.turns import blockades
from games.presentation import geometry
from games.presentation.geometry import Point
from games.presentation.parts import joined, part

_VACANT_COLOURS = ("blue", "red", "gold", "green")
_SCALES = {YARD: 1.3, HOME: 0.62}
# With more on a square, the tokens of each colour are drawn as one pile that shows their number.
_MOST_DRAWN_SINGLY = 3
# For the ring round a stack, or round a token in its yard.
_LARGE_RING = 1.25
# A longer name is squeezed to the width of its yard.
_LETTERS_THAT_FIT = 15
_SMALL_LETTERS_THAT_FIT = 20
_LETTER_WIDTH = 12
_NAME_WIDTH = 216

# The x, y and scale of a token.
Spot = tuple[int, int, float]


@dataclass(frozen=True, slots=True)
class Board:
    """A board for these seats' colours, turned so that seat `near` is at the bottom left."""

    colours: tuple[str, ...]
    near: int = 0
    safe_squares: frozenset[int] = SAFE_SQUARES

    @classmethod
    def of(cls, state: State, near: int = 0) -> Self:
        return cls(colours_for(state.rules, len(state.tokens)), near, state.rules.safe_squares)

    def side(self, seat: int) -> int:
        corners = CORNERS[len(self.colours)]
        return (corners[seat] - corners[self.near]) % 4

    def ground(self) -> SafeString:
        return _ground(self)

    def spots(self, state: State) -> list[list[Spot]]:
        """Where each token is drawn, by seat. The tokens of a pile have the same spot."""
        sharing: dict[Point, list[tuple[int, int]]] = defaultdict(list)
        for seat, tokens in enumerate(state.tokens):
            side = self.side(seat)
            for token, progress in enumerate(tokens):
                sharing[geometry.point(side, progress, token)].append((seat, token))
        spots: list[list[Spot]] = [[(0, 0, 1)] * len(tokens) for tokens in state.tokens]
        for (x, y), group in sharing.items():
            piles = [[each] for each in group]
            if len(group) > _MOST_DRAWN_SINGLY:
                piles = [list(pile) for _seat, pile in groupby(group, key=itemgetter(0))]
            for pile, (dx, dy, scale) in zip(piles, geometry.stack(len(piles)), strict=True):
                for seat, token in pile:
                    spots[seat][token] = (x + dx, y + dy, _SCALES.get(state.tokens[seat][token], scale))
        return spots

    def walls(self, state: State) -> list[tuple[int, int, str]]:
        turned = SQUARES_A_CORNER * state.corners[self.near]
        held = blockades(state).items()
        return [(*geometry.track_point(at - turned), self.colours[seat]) for at, seat in held]

    def marks(self, state: State) -> list[tuple[int, int, str, str]]:
        """The x, y, colour and shape of whatever lies under the tokens."""
        marks = [(*wall, "wall") for wall in self.walls(state)]
        for seat, colour in enumerate(self.colours):
            shapes = {
                at: "pair"
                for at in state.tokens[seat]
                if state.rules.safe_stacks and protection(state, seat, at) == "safe_stack"
            }
            if not state.column_is_open(seat):
                shapes |= dict.fromkeys(range(LAST_ON_TRACK + 2, HOME), "shut") | {LAST_ON_TRACK + 1: "lock"}
            marks += [(*geometry.point(self.side(seat), at), colour, shape) for at, shape in shapes.items()]
        return marks

    def route(self, state: State, die: int, token: int) -> list[Point]:
        return [geometry.point(self.side(state.moving), at, token) for at in route(state, die, token)]

    def pieces(
        self,
        state: State,
        movable: Collection[int] = (),
        held: Collection[int] = (),
        why_not: Mapping[int, str] = {},
    ) -> SafeString:
        """Rings, marks and tokens, so that a ring hides nothing. The arguments are about the mover's."""
        marks = [
            part("mark", x=x, y=y, colour=colour, shape=shape) for x, y, colour, shape in self.marks(state)
        ]
        moving, tokens, rings = state.moving, [], {}
        for seat, spots in sorted(enumerate(self.spots(state)), key=lambda pair: pair[0] == moving):
            for token, (x, y, scale) in enumerate(spots):
                mark = why = ""
                if seat == moving:
                    mark = "movable" if token in movable else "held" if token in held else ""
                    why = why_not.get(token, "")
                if mark:
                    square = geometry.point(self.side(seat), state.tokens[seat][token], token)
                    size = 1 if scale == 1 else _LARGE_RING
                    rings[square] = part("ring", mark=mark, x=square[0], y=square[1], scale=size)
                place = {"x": x, "y": y, "scale": scale, "count": spots.count((x, y, scale))}
                colour = self.colours[seat]
                tokens.append(
                    part("token", colour=colour, seat=seat, token=token, mark=mark, why=why, **place)
                )
        layers = {"marks": joined(marks), "rings": joined(rings.values()), "tokens": joined(tokens)}
        return mark_safe(render_to_string("games/board/_pieces.html", layers))

    def trails(self, state: State, die: int, tokens: Sequence[int], kind: str = "") -> SafeString:
        """For each token, a dotted line to a mark where it would land."""
        seat, trails = state.moving, []
        for token in tokens:
            start = geometry.point(self.side(seat), state.tokens[seat][token], token)
            points = (start, *self.route(state, die, token))
            trails.append(
                part(
                    "trail", colour=self.colours[seat], kind=kind, token=token, points=points, end=points[-1]
                )
            )
        return joined(trails)

    def yard(self, seat: int, name: str, aim: str = "", **details: Hashable) -> SafeString:
        """A seat's name on its yard. `details` are the other values of _yard.html."""
        x, y = geometry.yard_centre(self.side(seat))
        shape = {"x": x, "y": y, "is_near": y > geometry.SIZE / 2}
        widths = {
            "width": _squeezed(name, _LETTERS_THAT_FIT),
            "aim_width": _squeezed(aim, _SMALL_LETTERS_THAT_FIT),
        }
        return part(
            "yard", colour=self.colours[seat], seat=seat, name=name, aim=aim, **shape, **widths, **details
        )


def _squeezed(text: str, letters_that_fit: int) -> int | None:
    """The width in which to draw a line of a yard, or None if it fits as it is."""
    letters = sum(unicodedata.category(letter) not in ("Mn", "Mc", "Me", "Cf") for letter in text)
    return min(_LETTER_WIDTH * letters, _NAME_WIDTH) if letters > letters_that_fit else None


@cache
def _ground(board: Board) -> SafeString:
    seated = {board.side(seat): colour for seat, colour in enumerate(board.colours)}
    spare = [colour for colour in _VACANT_COLOURS if colour not in board.colours]
    sides = [seated.get(side) or f"{spare.pop(0)} vacant" for side in range(4)]
    # The safe squares look the same from every corner, so turning the board does not move them.
    marks = [
        {"at": geometry.track_point(at), "star": at in STAR_SQUARES, "colour": sides[at // SQUARES_A_CORNER]}
        for at in sorted(board.safe_squares)
    ]
    context = {"sides": [(90 * side, colour) for side, colour in enumerate(sides)], "marks": marks}
    return mark_safe(render_to_string("games/board/_ground.html", context))
