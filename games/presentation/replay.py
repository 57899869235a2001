"""A whole game, to be stepped through and to have its dice looked at."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from games.engine.rules import FACES
from games.engine.state import opening
from games.presentation.scene import Scene, as_json
from games.presentation.view import GameView, SeatView, StepView


class FaceCounts(NamedTuple):
    seat: SeatView
    counts: list[int]
    expected: float


class Replay:
    def __init__(self, view: GameView, steps: Sequence[StepView]) -> None:
        self.view, self.steps, self.scene = view, steps, Scene(view, steps)

    def script(self) -> str:
        state = self.view.state
        start = self.view.start or opening(state.rules, len(state.tokens), len(state.tokens[0]))
        return as_json({"start": self.scene.layout(start), "steps": self.scene.steps})

    def rolls(self) -> str:
        return "".join(str(step.die) for step in self.steps)

    def rollers(self) -> str:
        """The seat of each roll, where each seat has dice of its own."""
        return "".join(str(step.seat) for step in self.steps if self.view.state.rules.dice_per_seat)

    def tallies(self) -> list[FaceCounts]:
        counts = Counter((step.seat, step.die) for step in self.steps)
        rows = [(seat, [counts[seat.index, face] for face in FACES]) for seat in self.view.seats]
        return [FaceCounts(seat, row, sum(row) / len(FACES)) for seat, row in rows]
