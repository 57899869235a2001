"""A rolled position with no stored game, to look at or to choose in. `study/_position.html` draws it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from django.utils.safestring import SafeString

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


@dataclass(frozen=True, slots=True)
class Move:
    die: int
    token: int
    # The tokens that stand with it, and so make the same move, itself included.
    tokens: tuple[int, ...]
    word: str
    text: str
    end: Point
    # "best", "played" or blank.
    mark: str
    # In percent.
    chance: float | None


@dataclass(frozen=True)
class Position:
    """With `choosing`, each move is a button that sends `token` with the form around it.

    `best` and `played` are tokens whose moves are marked, and `chances` (0 to 1, by token) label the moves.
    Seats go by `names`, or by colour. Seat `near`, by default the one in turn, is at the bottom left.
    A roll of two dice is in `state`, and `die` is then the first that is left.
    """

    state: State
    die: int
    choosing: bool = False
    best: int | None = None
    played: int | None = None
    chances: Mapping[int, float] = field(default_factory=dict)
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
        own, groups = self.state.tokens[self.state.moving], dict[tuple[int, int], list[int]]()
        for die, token in moves(self.rolled):
            assert token is not None
            groups.setdefault((die, own[token]), []).append(token)
        return [self._move(die, tuple(tokens)) for (die, _progress), tokens in groups.items()]

    def yards(self) -> list[SafeString]:
        turn = self.state.turn
        return [
            self.board.yard(seat, name, in_turn=seat == turn, roll=self.rolled.roll if seat == turn else None)
            for seat, name in enumerate(self._names)
        ]

    def trails(self) -> list[SafeString]:
        """Marked moves are drawn last. Beside them, another move is drawn only if it has a label."""
        shown = [move for move in self.moves if move.mark or move.chance is not None or not self._is_marked]
        shown.sort(key=lambda move: ("", "played", "best").index(move.mark))
        return [self.board.trails(self.state, move.die, [move.token], move.mark) for move in shown]

    def pieces(self) -> SafeString:
        state, die = self.state, self.die
        if self._is_marked:
            return self.board.pieces(state, [move.token for move in self.moves if move.mark])
        free = [token for move in self.moves for token in move.tokens]
        why_not = words.why_not(state, die) if self.choosing else {}
        return self.board.pieces(state, free, held_back(self.rolled), why_not)

    def labels(self) -> list[tuple[Move, Point]]:
        """Each chance beside its landing square, where it covers least."""
        taken = [(x, y, 18, 18) for seat in self.board.spots(self.state) for x, y, _scale in seat]
        taken += [(*move.end, 20, 20) for move in self.moves]
        taken += [
            (*at, 6, 6) for move in self.moves for at in self.board.route(self.state, move.die, move.token)
        ]
        labels = []
        for move in self.moves:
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
        return self.best is not None or self.played is not None

    def _move(self, die: int, tokens: tuple[int, ...]) -> Move:
        token = next((each for each in (self.best, self.played) if each in tokens), tokens[0])
        assert token is not None
        chance = next((100 * self.chances[each] for each in tokens if each in self.chances), None)
        return Move(
            die,
            token,
            tokens,
            *words.choice(self._names, play(self.state, die, token), token),
            end=self.board.route(self.state, die, token)[-1],
            mark="best" if token == self.best else "played" if token == self.played else "",
            chance=chance,
        )

    def _on_the_board(self, x: int, y: int) -> Point:
        (across, down), size = _HALF_LABEL, self.board.geometry.size
        left, top = across + 2, down + 2
        return min(max(x, left), size - left), min(max(y, top), size - top)


def _overlap(label: Point, box: tuple[int, int, int, int]) -> int:
    """The area that a label shares with a box, which is given by its centre and half its size."""
    across = _HALF_LABEL[0] + box[2] - abs(label[0] - box[0])
    down = _HALF_LABEL[1] + box[3] - abs(label[1] - box[1])
    return max(min(across, 2 * box[2]), 0) * max(min(down, 2 * box[3]), 0)
