"""A mistake of a stored review, with its position and its reason."""

from functools import cached_property
from typing import Any

from games import explaining
from games.engine.turns import play
from games.models import Step
from games.presentation.scene import outcome_of
from games.presentation.view import GameView
from study.presentation.position import Position


class Mistake:
    """`stored` is one of a review's `mistakes`, and `step` its step of the game."""

    def __init__(self, view: GameView, step: Step, stored: dict[str, Any]) -> None:
        assert step.token is not None
        self.view, self.number, self.die, self.played = view, step.number, step.die, step.token
        self.seat, self.state = view.seats[step.seat], outcome_of(view, step).before
        self.points, self.name = 100 * stored["loss"], explaining.NAMES[stored["kind"]]
        self.chances = {token: each for token, each in enumerate(stored["chances"]) if each is not None}
        self.best = max(self.chances, key=self.chances.__getitem__)

    def reason(self) -> str:
        played, best = (play(self.state, self.die, token) for token in (self.played, self.best))
        return explaining.sentence((played,), (best,), self.view.names)

    @cached_property
    def position(self) -> Position:
        """With the move played and the better one."""
        chances = {token: self.chances[token] for token in (self.played, self.best)}
        return self.drawn(played=self.played, best=self.best, chances=chances)

    def drawn(self, **details: Any) -> Position:
        """Seen from the same side as the game's replay."""
        near = self.view.you[0] if self.view.you else 0
        return Position(self.state, self.die, names=self.view.names, near=near, **details)


def of_seat(view: GameView, steps: list[Step], review: dict[str, Any], seat: int) -> list[Mistake]:
    """The costliest first."""
    own = sorted(
        (each for each in review["mistakes"] if each["seat"] == seat), key=lambda each: -each["loss"]
    )
    return [Mistake(view, steps[each["step"]], each) for each in own]
