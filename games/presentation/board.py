"""The board as SVG, drawn from a position alone. Its parts are in templates/games/board/."""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Self

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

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
from games.engine.state import State, Tokens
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

# These differ too often for `part` to keep them, and a template takes several times as long as a format.
_LAYERS = '<g class="rings">{}</g><g class="walls">{}</g><g class="tokens">{}</g>'
_TRAIL = '<g class="trail {} {}" data-for="{}"><polyline points="{}"/><circle cx="{}" cy="{}" r="19"/></g>'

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

    def spots(self, state: State) -> tuple[tuple[Spot, ...], ...]:
        """Where each token is drawn, by seat. The tokens of a pile have the same spot."""
        return _spots(self, state.tokens)

    def marks(self, state: State) -> list[tuple[int, int, str, str]]:
        """The x, y, colour and shape of whatever lies under the tokens."""
        turned, held = SQUARES_A_CORNER * state.corners[self.near], blockades(state).items()
        marks = [(*geometry.track_point(at - turned), self.colours[seat], "wall") for at, seat in held]
        for seat, colour in enumerate(self.colours):
            own = state.tokens[seat] if state.rules.stacks == "safe" else ()
            stacked = [at for at in own if own.count(at) > 1]
            shapes = {at: "pair" for at in stacked if protection(state, seat, at) == "safe_stack"}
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
        moving, spots, rings = state.moving, self.spots(state), {}
        tokens = [
            _tokens(each, seat, spots[seat]) for seat, each in enumerate(self.colours) if seat != moving
        ]
        for token, progress in enumerate(state.tokens[moving]):
            mark = "movable" if token in movable else "held" if token in held else ""
            tokens.append(
                _token(self.colours[moving], moving, spots[moving], token, mark, why_not.get(token, ""))
            )
            if mark:
                x, y = geometry.point(self.side(moving), progress, token)
                size = 1 if spots[moving][token][2] == 1 else _LARGE_RING
                rings[x, y] = part("ring", mark=mark, x=x, y=y, scale=size)
        return format_html(_LAYERS, joined(rings.values()), joined(marks), joined(tokens))

    def trails(self, state: State, die: int, tokens: Sequence[int], kind: str = "") -> SafeString:
        """For each token, a dotted line to a mark where it would land."""
        seat, trails = state.moving, []
        for token in tokens:
            start = geometry.point(self.side(seat), state.tokens[seat][token], token)
            way = self.route(state, die, token)
            points = "".join(f"{x},{y} " for x, y in [start, *way])
            trails.append(format_html(_TRAIL, self.colours[seat], kind, token, points, *way[-1]))
        return joined(trails)

    def yard(self, seat: int, name: str, aim: str = "", **details: Hashable) -> SafeString:
        """A seat's name on its yard. `details` are the other values of _yard.html."""
        x, y = geometry.yard_centre(self.side(seat))
        details |= {"x": x, "y": y, "is_near": y > geometry.SIZE / 2}
        details["width"] = _squeezed(name, _LETTERS_THAT_FIT)
        details["aim_width"] = _squeezed(aim, _SMALL_LETTERS_THAT_FIT)
        return part("yard", colour=self.colours[seat], seat=seat, name=name, aim=aim, **details)


# A step's script and the board after it both ask, and a roll moves nothing.
@lru_cache(maxsize=1024)
def _spots(board: Board, tokens: Tokens) -> tuple[tuple[Spot, ...], ...]:
    sharing: dict[Point, list[tuple[int, int]]] = defaultdict(list)
    spots: list[list[Spot]] = [[] for _seat in tokens]
    for seat, own in enumerate(tokens):
        side = board.side(seat)
        for token, progress in enumerate(own):
            x, y = geometry.point(side, progress, token)
            sharing[x, y].append((seat, token))
            spots[seat].append((x, y, _SCALES.get(progress, 1)))
    for (x, y), group in sharing.items():
        if len(group) == 1:
            continue
        piles = [[each] for each in group]
        if len(group) > _MOST_DRAWN_SINGLY:
            piles = [list(pile) for _seat, pile in groupby(group, key=itemgetter(0))]
        for pile, (dx, dy, scale) in zip(piles, geometry.STACKS[len(piles)], strict=True):
            for seat, token in pile:
                spots[seat][token] = (x + dx, y + dy, scale)
    return tuple(map(tuple, spots))


@lru_cache(maxsize=1024)
def _tokens(colour: str, seat: int, spots: tuple[Spot, ...]) -> SafeString:
    """Those of a seat that is not moving."""
    return joined(_token(colour, seat, spots, token) for token in range(len(spots)))


def _token(
    colour: str, seat: int, spots: tuple[Spot, ...], token: int, mark: str = "", why: str = ""
) -> SafeString:
    spot = spots[token]
    return part(
        "token", colour=colour, seat=seat, token=token, spot=spot, count=spots.count(spot), mark=mark, why=why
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
    return SafeString(render_to_string("games/board/_ground.html", context))
