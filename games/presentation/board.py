"""The board as SVG: the ground that never changes, and the pieces on it."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from games.engine.board import CORNERS, HOME, SAFE_SQUARES, SQUARES_A_CORNER, STAR_SQUARES, YARD, square
from games.engine.state import State
from games.engine.turns import blockades, landing
from games.presentation import geometry
from games.presentation.geometry import Point

_VACANT_COLOURS = ("blue", "red", "gold", "green")
_SCALES = {YARD: 1.3, HOME: 0.62}

Place = tuple[int, int, float]


@dataclass(frozen=True, slots=True)
class Board:
    """A board for these seats' colours, turned so that seat `near` is at the bottom left.

    Its markup is built from numbers and the fixed colour names alone, never from what people type.
    """

    colours: tuple[str, ...]
    near: int = 0

    def side(self, seat: int) -> int:
        corners = CORNERS[len(self.colours)]
        return (corners[seat] - corners[self.near]) % 4

    def ground(self) -> SafeString:
        return _ground(self)

    def places(self, state: State) -> list[list[Place]]:
        """The x, y and scale of each token, by seat."""
        sharing: dict[Point, list[tuple[int, int]]] = defaultdict(list)
        for seat, tokens in enumerate(state.tokens):
            side = self.side(seat)
            for token, progress in enumerate(tokens):
                sharing[geometry.point(side, progress, token)].append((seat, token))
        places: list[list[Place]] = [[(0, 0, 1)] * len(tokens) for tokens in state.tokens]
        for (x, y), group in sharing.items():
            for (seat, token), (dx, dy, scale) in zip(group, geometry.huddle(len(group)), strict=False):
                places[seat][token] = (x + dx, y + dy, _SCALES.get(state.tokens[seat][token], scale))
        return places

    def walls(self, state: State) -> list[tuple[int, int, str]]:
        turned = SQUARES_A_CORNER * state.corners[self.near]
        held = blockades(state).items()
        return [(*geometry.track_point(at - turned), self.colours[seat]) for at, seat in held]

    def route(self, state: State, die: int, token: int) -> list[Point]:
        start = state.tokens[state.turn][token]
        end = landing(start, die)
        assert end is not None
        return geometry.path(self.side(state.turn), start, end, token)

    def pieces(self, state: State, movable: Collection[int] = (), held: Collection[int] = ()) -> SafeString:
        """Blockades and tokens, with the mover's on top."""
        walls = "".join(
            f'<use href="#wall" class="{colour}" x="{x}" y="{y}"/>' for x, y, colour in self.walls(state)
        )
        tokens = []
        for seat, places in sorted(enumerate(self.places(state)), key=lambda pair: pair[0] == state.turn):
            colour = self.colours[seat]
            for token, (x, y, scale) in enumerate(places):
                mark = (
                    "" if seat != state.turn else " movable" * (token in movable) + " held" * (token in held)
                )
                # A token that can move stands out of its stack.
                scale = max(scale, 0.85) if mark else scale
                ring = '<use href="#ring" class="ring"/>' if mark else ""
                tokens.append(
                    f'<g class="token {colour}{mark}" data-token="{seat}-{token}" '
                    f'transform="translate({x} {y}) scale({scale})">{ring}'
                    f'<use href="#token-{colour}"/><text y="6">{token + 1}</text></g>'
                )
        return mark_safe(f'<g class="walls">{walls}</g><g class="tokens">{"".join(tokens)}</g>')

    def trails(self, state: State, die: int, tokens: Sequence[int], kind: str = "") -> SafeString:
        """For each token, a dotted line to a mark where it would land."""
        side, marks = self.side(state.turn), []
        for token in tokens:
            points = [
                geometry.point(side, state.tokens[state.turn][token], token),
                *self.route(state, die, token),
            ]
            line, (x, y) = " ".join(f"{x},{y}" for x, y in points), points[-1]
            marks.append(
                f'<g class="trail {self.colours[state.turn]} {kind}" data-for="{token}">'
                f'<polyline points="{line}"/><circle cx="{x}" cy="{y}" r="19"/></g>'
            )
        return mark_safe("".join(marks))


@cache
def _ground(board: Board) -> SafeString:
    seated = {board.side(seat): colour for seat, colour in enumerate(board.colours)}
    spare = [colour for colour in _VACANT_COLOURS if colour not in board.colours]
    sides = [seated.get(side) or f"{spare.pop(0)} vacant" for side in range(4)]
    marks = [
        {"at": geometry.track_point(at), "star": at in STAR_SQUARES, "colour": sides[side]}
        for side in range(4)
        for progress in range(SQUARES_A_CORNER)
        if (at := square(side, progress)) is not None and at in SAFE_SQUARES
    ]
    context = {"sides": [(90 * side, colour) for side, colour in enumerate(sides)], "marks": marks}
    return mark_safe(render_to_string("games/_ground.html", context))
