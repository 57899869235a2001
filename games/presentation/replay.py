"""A whole game, to be stepped through and to have its dice looked at."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from games.engine.state import opening
from games.engine.turns import FACES
from games.models import Step
from games.presentation.scene import Scene
from games.presentation.view import GameView, SeatView


@dataclass(frozen=True, slots=True)
class FaceCounts:
    seat: SeatView
    counts: list[int]
    expected: float


class Replay:
    def __init__(self, view: GameView, steps: Sequence[Step]) -> None:
        self.view, self.steps, self.scene = view, steps, Scene(view, steps)

    def script(self) -> str:
        state = self.view.state
        start = self.scene.layout(
            self.view.start or opening(state.rules, len(state.tokens), len(state.tokens[0]))
        )
        return json.dumps(
            {"start": start, "steps": self.scene.steps}, separators=(",", ":"), ensure_ascii=False
        )

    def rolls(self) -> str:
        return "".join(str(step.die) for step in self.steps)

    def rollers(self) -> str:
        """The seat of each roll, where each seat has dice of its own."""
        return "".join(str(step.seat) for step in self.steps if self.view.state.rules.dice_per_seat)

    def tallies(self) -> list[FaceCounts]:
        counts = Counter((step.seat, step.die) for step in self.steps)
        rows = [[counts[seat.index, face] for face in FACES] for seat in self.view.seats]
        return [
            FaceCounts(seat, row, sum(row) / len(FACES))
            for seat, row in zip(self.view.seats, rows, strict=True)
        ]
