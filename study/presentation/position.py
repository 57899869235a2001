"""A rolled position with no stored game, to look at or to choose in. `study/_position.html` draws it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.engine.outcome import Outcome
from games.engine.plans import Plan
from games.engine.state import Roll, State
from games.engine.turns import moves, play
from games.explaining import colour_names
from games.presentation import words
from games.presentation.board import Board
from games.presentation.choices import held_back
from games.presentation.geometry import Point
from games.presentation.rule_sets import RuleSet

# Half the width and height of a label, and the places that it may take around its landing square.
_HALF_LABEL = (43, 17)
_LABEL_OFFSETS = ((0, -40), (0, 40), (66, 0), (-66, 0), (56, -38), (-56, -38), (56, 38), (-56, 38))


class RatedPlan(NamedTuple):
    plan: Plan
    # From 0 to 1.
    chance: float
    mark: str = ""


def as_text(plan: Plan) -> str:
    """For an address: a token, or with two dice such as "3:0,6:1"."""
    if plan[0].before.rules.dice == 1:
        return str(plan[0].token)
    return ",".join(f"{step.die}:{step.token}" for step in plan if step.token is not None)


@dataclass(frozen=True, slots=True)
class Part:
    """One die's share of a move."""

    die: int
    token: int
    colour: str
    word: str
    text: str


@dataclass(frozen=True, slots=True)
class Move:
    """One step, or with two dice perhaps both. `die` and `token` are those of the first."""

    # Its steps that move a token.
    steps: Plan
    parts: list[Part]
    die: int
    token: int
    # The tokens that stand with it, and so make the same move, itself included.
    tokens: tuple[int, ...]
    # What its button sends.
    value: str
    end: Point
    # "best", "played" or blank.
    mark: str
    # In percent.
    chance: float | None

    @property
    def text(self) -> str:
        return ". ".join(part.text for part in self.parts)


@dataclass(frozen=True)
class Position:
    """With `choosing`, each move is a button that sends `token` with the form around it.

    `best` and `played` are tokens whose moves are marked, and `chances` (0 to 1, by token) label the moves.
    Or else `rated` has the very moves to show, each of which may play both dice.
    Seats go by `names`, or by colour. Seat `near`, by default the one in turn, is at the bottom left.
    A roll of two dice is in `state`, and `die` is then the first that is left. `so_far` led here.
    """

    state: State
    die: int
    choosing: bool = False
    best: int | None = None
    played: int | None = None
    chances: Mapping[int, float] = field(default_factory=dict)
    rated: Sequence[RatedPlan] = ()
    so_far: Plan = ()
    names: Sequence[str] = ()
    near: int | None = None

    @cached_property
    def board(self) -> Board:
        return Board.of(self.state, self.state.turn if self.near is None else self.near)

    @cached_property
    def rolled(self) -> State:
        """It may be a position that no game can be in."""
        return self.state if self.state.roll else self.state.with_roll(Roll((self.die,), (self.die,)))

    @property
    def colour(self) -> str:
        return self.board.colours[self.state.moving]

    @property
    def rule_set(self) -> RuleSet:
        return RuleSet.of(self.state)

    @property
    def name_in_turn(self) -> str:
        return self._names[self.state.turn]

    @cached_property
    def seats(self) -> list[tuple[int, str, str, list[str]]]:
        """The index, colour and name of each, and where its tokens stand, in words."""
        tokens = range(len(self.state.tokens[0]))
        return [
            (seat, colour, self._names[seat], [words.standing(self.state, seat, token) for token in tokens])
            for seat, colour in enumerate(self.board.colours)
        ]

    @cached_property
    def moves(self) -> list[Move]:
        """One for each different move."""
        if self.rated:
            return [self._move(plan, (), mark, chance) for plan, chance, mark in self.rated]
        own, groups = self.state.tokens[self.state.moving], dict[tuple[int, int], list[int]]()
        for die, token in moves(self.rolled):
            assert token is not None
            groups.setdefault((die, own[token]), []).append(token)
        return [self._move_of(die, tuple(tokens)) for (die, _progress), tokens in groups.items()]

    def yards(self) -> list[SafeString]:
        turn = self.state.turn
        return [
            self.board.yard(seat, name, in_turn=seat == turn, roll=self.rolled.roll if seat == turn else None)
            for seat, name in enumerate(self._names)
        ]

    def trails(self) -> list[SafeString]:
        """Marked moves are drawn last."""
        shown = sorted(self._drawn, key=lambda move: ("", "played", "best").index(move.mark))
        return [
            self.board.trails(step.before, step.die, [part.token], move.mark)
            for move in shown
            for step, part in zip(move.steps, move.parts, strict=True)
        ]

    def pieces(self) -> SafeString:
        state, die = self.state, self.die
        if self._is_marked:
            parts = [part for move in self.moves if move.mark for part in move.parts]
            return self.board.pieces(state, [part.token for part in parts if part.colour == self.colour])
        free = [token for move in self.moves for token in move.tokens]
        why_not = words.why_not(state, die) if self.choosing else {}
        return self.board.pieces(state, free, held_back(self.rolled), why_not)

    def labels(self) -> list[tuple[Move, Point]]:
        """Each chance beside its landing square, where it covers least."""
        taken = [(x, y, 18, 18) for seat in self.board.spots(self.state) for x, y, *_rest in seat]
        routes = [self._route(step) for move in self._drawn for step in move.steps]
        taken += [(*route[-1], 20, 20) for route in routes]
        taken += [(*at, 6, 6) for route in routes for at in route]
        labels = []
        for move in self._drawn:
            if move.chance is not None:
                places = [self._on_the_board(move.end[0] + dx, move.end[1] + dy) for dx, dy in _LABEL_OFFSETS]
                place = min(places, key=lambda at: math.fsum(_overlap(at, box) for box in taken))
                taken += [(*place, *_HALF_LABEL)] * 4
                labels.append((move, place))
        return labels

    @cached_property
    def _names(self) -> Sequence[str]:
        return self.names or colour_names(self.state)

    @property
    def _is_marked(self) -> bool:
        return any(move.mark for move in self.moves)

    @property
    def _drawn(self) -> list[Move]:
        """Beside marked moves, another is drawn only if it has a label. Two dice have too many others."""
        if not self._is_marked:
            return self.moves
        has_room = len(self.rolled.dice_left) == 1
        return [move for move in self.moves if move.mark or (has_room and move.chance is not None)]

    def _move_of(self, die: int, tokens: tuple[int, ...]) -> Move:
        token = next((each for each in (self.best, self.played) if each in tokens), tokens[0])
        chance = next((self.chances[each] for each in tokens if each in self.chances), None)
        mark = "best" if token == self.best else "played" if token == self.played else ""
        return self._move((play(self.state, die, token),), tokens, mark, chance)

    def _move(self, plan: Plan, tokens: tuple[int, ...], mark: str, chance: float | None) -> Move:
        steps = tuple(step for step in plan if step.token is not None)
        parts = [self._part(step) for step in steps]
        return Move(
            steps,
            parts,
            parts[0].die,
            parts[0].token,
            tokens,
            value=as_text((*self.so_far, *plan)),
            end=self._route(steps[-1])[-1],
            mark=mark,
            chance=None if chance is None else 100 * chance,
        )

    def _part(self, step: Outcome) -> Part:
        assert step.token is not None
        colour = self.board.colours[step.moving]
        return Part(step.die, step.token, colour, *words.choice(self._names, step, step.token))

    def _route(self, step: Outcome) -> list[Point]:
        assert step.token is not None
        return self.board.route(step.before, step.die, step.token)

    def _on_the_board(self, x: int, y: int) -> Point:
        (across, down), size = _HALF_LABEL, self.board.geometry.size
        left, top = across + 2, down + 2
        return min(max(x, left), size - left), min(max(y, top), size - top)


def _overlap(label: Point, box: tuple[int, int, int, int]) -> int:
    """The area that a label shares with a box, which is given by its centre and half its size."""
    across = _HALF_LABEL[0] + box[2] - abs(label[0] - box[0])
    down = _HALF_LABEL[1] + box[3] - abs(label[1] - box[1])
    return max(min(across, 2 * box[2]), 0) * max(min(down, 2 * box[3]), 0)
