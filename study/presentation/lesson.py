"""One task of the lesson, as far as the learner has come in it. `study/lesson.html` draws it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.engine.board import HOME, START
from games.engine.outcome import Outcome
from games.engine.state import State
from games.presentation import words
from games.presentation.board import Board
from games.presentation.geometry import Point
from games.presentation.scene import as_json
from study.presentation.position import Position
from study.services.lesson import Task

_LEARNER = 0


class Choice(NamedTuple):
    token: int
    word: str
    text: str
    end: Point


def yards(state: State, rival: str = "") -> list[SafeString]:
    board = Board.of(state)
    return [board.yard(_LEARNER, _("You"), in_turn=True), board.yard(_LEARNER + 1, rival)]


@dataclass(frozen=True)
class ShownTask:
    """`token` is the one that the learner has picked, rightly or not."""

    task: Task
    is_rolled: bool
    token: int | None

    @cached_property
    def solution(self) -> Outcome | None:
        return None if self.token is None else self.task.solutions.get(self.token)

    @property
    def is_choosing(self) -> bool:
        return self.is_rolled and not self.solution

    @cached_property
    def position(self) -> Position:
        return Position(
            self.solution.after if self.solution else self.task.state, self.task.die, near=_LEARNER
        )

    @property
    def said(self) -> str:
        """What to do now, or how the move went."""
        if self.solution:
            return str(self.task.praise)
        if not self.is_rolled:
            return _("Tap the die.")
        if self.token is None:
            return _("You rolled %(die)d. Tap a token with a ring.") % {"die": self.task.die}
        return self._why_not.get(self.token) or _("Nearly! Try the other token.")

    @cached_property
    def choices(self) -> list[Choice]:
        """Tokens that stand together have one each, so that the one that is tapped is the one that moves."""
        names = [name for _seat, _colour, name, _lines in self.position.seats]
        return [
            Choice(token, *words.choice(names, move, token), self._route(token)[-1])
            for token, move in self.task.moves.items()
        ]

    def yards(self) -> list[SafeString]:
        return yards(self.position.state)

    def trails(self) -> SafeString:
        return self.position.board.trails(self.task.state, self.task.die, list(self.task.moves))

    def pieces(self) -> SafeString:
        board, state = self.position.board, self.position.state
        return (
            board.pieces(state, self.task.moves, (), self._why_not)
            if self.is_choosing
            else board.pieces(state)
        )

    def lap(self) -> str:
        """The points of a line from the start square to the centre."""
        points = (self.position.board.point(_LEARNER, progress) for progress in range(START, HOME))
        return " ".join(f"{x},{y}" for x, y in points)

    def script(self) -> str:
        """For the browser: how to animate each move that solves the task, by token."""
        board = self.position.board
        return as_json(
            {
                token: {
                    "walks": {f"{_LEARNER}-{token}": self._route(token)},
                    "kind": "capture" if move.captured else "home" if move.end == HOME else "",
                    "colour": board.colours[_LEARNER],
                    "places": board.spots(move.after),
                    "walls": board.marks(move.after),
                }
                for token, move in self.task.solutions.items()
            }
        )

    @cached_property
    def _why_not(self) -> dict[int, str]:
        reasons = words.why_not(self.task.state, self.task.die)
        return {token: _("Good try!") + " " + why for token, why in reasons.items()}

    def _route(self, token: int) -> list[Point]:
        return self.position.board.route(self.task.state, self.task.die, token)
