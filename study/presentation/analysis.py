"""A stored review, made ready for its page: the plot, the costliest choices, and the verdict."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.computers.review import HALVING_LOSS, MISTAKE
from games.models import Step
from games.presentation.scene import board_for, outcome_of
from games.presentation.view import GameView, SeatView
from study.presentation import reasons

PLOT_WIDTH, PLOT_HEIGHT = 600, 200
MOST_CHOICES_LISTED = 5


@dataclass(frozen=True, slots=True)
class SeatLine:
    seat: SeatView
    accuracy: float | None
    # In points of winning chance, as is every loss below.
    luck: float
    mistakes: int
    plot: str


@dataclass(frozen=True, slots=True)
class CostlyChoice:
    number: int
    seat: SeatView
    die: int
    played: int
    best: int
    loss: float
    is_mistake: bool
    reason: str
    drawing: SafeString


class Analysis:
    halving_points = 100 * HALVING_LOSS

    def __init__(self, view: GameView, steps: Sequence[Step], review: dict[str, Any]) -> None:
        self.view, self.board = view, board_for(view)
        self.graded = [
            (step, grade)
            for step, grade in zip(steps, review["steps"], strict=True)
            if grade["loss"] is not None and step.is_by_its_player(view.seats[step.seat].computer)
        ]
        chances = [review["start"], *(grade["chances"] for grade in review["steps"])]
        self.percentages = [[round(100 * chance) for chance in row] for row in chances]
        self.lines = [
            SeatLine(
                seat,
                marks["accuracy"],
                100 * marks["luck"],
                sum(step.seat == seat.index and grade["loss"] > MISTAKE for step, grade in self.graded),
                _polyline([row[seat.index] for row in chances]),
            )
            for seat, marks in zip(view.seats, review["seats"], strict=True)
        ]
        self.costliest = self._costliest()

    def verdict(self) -> str:
        """Who played better and who rolled better, in one sentence."""
        graded = [line for line in self.lines if line.accuracy is not None]
        if len(graded) < 2:
            return _("There were too few choices to tell luck from skill.")
        skilled = _leader([(round(line.accuracy or 0), line.seat) for line in graded])
        lucky = _leader([(round(line.luck), line.seat) for line in self.lines])
        if skilled is None:
            played = _("Nobody played better than the rest") if len(self.lines) > 2 else _("Play was even")
        elif skilled.is_you:
            played = _("You played better")
        else:
            played = _("%(name)s played better") % {"name": skilled.called}
        if lucky is None:
            rolled = _("the dice were even")
        elif lucky.is_you:
            rolled = _("you rolled better")
        else:
            rolled = _("%(name)s rolled better") % {"name": lucky.called}
        return _("%(played)s; %(rolled)s.") % {"played": played, "rolled": rolled}

    def _costliest(self) -> list[CostlyChoice]:
        """The viewer's own choices, or for a watcher, those of every person."""
        seats = self.view.you or [seat.index for seat in self.view.seats if not seat.computer]
        # Anything less would be shown as 0.0 points.
        costly = [pair for pair in self.graded if pair[0].seat in seats and pair[1]["loss"] >= 0.0005]
        costly.sort(key=lambda pair: -pair[1]["loss"])
        return [
            self._choice(step, grade["best"], grade["loss"]) for step, grade in costly[:MOST_CHOICES_LISTED]
        ]

    def _choice(self, step: Step, best: int, loss: float) -> CostlyChoice:
        assert step.token is not None
        state, board = outcome_of(self.view, step).before, self.board
        return CostlyChoice(
            number=step.number,
            seat=self.view.seats[step.seat],
            die=step.die,
            played=step.token + 1,
            best=best + 1,
            loss=100 * loss,
            is_mistake=loss > MISTAKE,
            reason=reasons.sentence(state, step.die, step.token, best, self.view.names),
            drawing=board.trails(state, step.die, [step.token], "played")
            + board.trails(state, step.die, [best], "best")
            + board.pieces(state, [step.token, best]),
        )


def _leader(scores: list[tuple[int, SeatView]]) -> SeatView | None:
    top = max(score for score, _seat in scores)
    leaders = [seat for score, seat in scores if score == top]
    return leaders[0] if len(leaders) == 1 else None


def _polyline(chances: list[float]) -> str:
    gap = PLOT_WIDTH / max(len(chances) - 1, 1)
    return " ".join(f"{gap * n:.1f},{PLOT_HEIGHT * (1 - chance):.1f}" for n, chance in enumerate(chances))
