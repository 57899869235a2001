"""One seat's result as a sum: its chance at the start, what the dice gave, and what the choices gave."""

from dataclasses import dataclass
from statistics import fmean
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core.wording import signed
from games.computers.review import Cause, larger_cause
from games.models import Ending, Result
from games.presentation.view import GameView, SeatView

# By how a seat did, and the larger cause of that.
_TO_ITS_PLAYER = {
    ("won", "dice"): gettext_lazy("You won mostly because of the dice."),
    ("won", "choices"): gettext_lazy("You won mostly because of better choices."),
    ("won", "others"): gettext_lazy("You won mostly because of other players’ choices."),
    ("lost", "dice"): gettext_lazy("You lost mostly because of the dice."),
    ("lost", "choices"): gettext_lazy("You lost mostly because of your choices."),
    ("lost", "others"): gettext_lazy("You lost mostly because of other players’ choices."),
    ("lost", "stand-in"): gettext_lazy("You lost mostly because of the moves that were played for you."),
    ("placed", "dice"): gettext_lazy("Your place came mostly from the dice."),
    ("placed", "choices"): gettext_lazy("Your place came mostly from the choices made."),
}
_TO_OTHERS = {
    ("won", "dice"): gettext_lazy("%(name)s won mostly because of the dice."),
    ("won", "choices"): gettext_lazy("%(name)s won mostly because of better choices."),
    ("won", "others"): gettext_lazy("%(name)s won mostly because of other players’ choices."),
    ("lost", "dice"): gettext_lazy("%(name)s lost mostly because of the dice."),
    ("lost", "choices"): gettext_lazy("%(name)s lost mostly because of the choices made."),
    ("placed", "dice"): gettext_lazy("%(name)s’s place came mostly from the dice."),
    ("placed", "choices"): gettext_lazy("%(name)s’s place came mostly from the choices made."),
}
# In points. Smaller changes than this are not worth a verdict.
SMALL = 3
# Rounding can move the two figures this far apart, or together.
LEVEL = 1


@dataclass(frozen=True, slots=True)
class Row:
    """A figure, and its bar on a scale of 0 to 100. `kind` is "level", "gain" or "loss"."""

    name: str
    figure: str
    kind: str
    x: int
    width: int
    is_cause: bool = False


class Account:
    """Figures are whole points, rounded so that they still add up."""

    def __init__(self, view: GameView, seat: SeatView, review: dict[str, Any]) -> None:
        self.view, self.seat = view, seat
        marks = review["seats"][seat.index]
        self.start = round(100 * marks["start"])
        self.end = round(100 * (marks["start"] + marks["by_dice"] + marks["by_choices"]))
        self.choices = round(100 * marks["by_choices"])
        self.dice = self.end - self.start - self.choices
        self.own = -round(100 * marks["lost"])
        self.others = self.choices - self.own
        self.accuracy = marks["accuracy"]
        self.is_small = max(abs(self.dice), abs(self.choices)) < SMALL
        is_level = abs(abs(self.dice) - abs(self.choices)) <= LEVEL
        self.cause = None if self.is_small or is_level else larger_cause(self.dice, self.choices)
        self._marks, self._rivals = marks, [review["seats"][each] for each in view.state.rivals(seat.index)]
        self.mistakes = sum(each["seat"] == seat.index for each in review["mistakes"])

    def verdict(self) -> str:
        """One sentence that names the larger cause, if there is one."""
        if not self.view.rolls:
            return _("The game ended before the first roll.")
        if self.is_small:
            return _("Neither the dice nor the choices changed much.")
        if self.cause is None:
            return _("The dice and the choices mattered about equally.")
        if result := self._result():
            sentences = _TO_ITS_PLAYER if self.seat.is_you else _TO_OTHERS
            whose = self._whose(result) if self.cause == "choices" else self.cause
            return sentences.get((result, whose), sentences[result, self.cause]) % {"name": self.seat.called}
        if self.cause == "dice":
            return _("As far as the game went, the dice mattered more than the choices.")
        return _("As far as the game went, the choices mattered more than the dice.")

    def _result(self) -> str | None:
        """None unless play explains it: a game that was given up must have gone half way to its result."""
        view, seat = self.view, self.seat
        if seat.left:
            return None
        if view.state.rules.plays_for_places(len(view.seats)) and seat.place:
            return "placed"
        if view.ending not in (Ending.HOME, Ending.RESIGNED):
            return None
        if seat.result == Result.WON and self.end > self.start and 2 * self.end >= self.start + 100:
            return "won"
        if seat.result == Result.LOST and self.end < self.start and 2 * self.end <= self.start:
            return "lost"
        return None

    def _whose(self, result: str) -> str:
        """Whose choices gave the result: the seat's own "choices", "others", or a "stand-in" in its seat."""
        marks = self._marks
        if result == "won":
            rivals_lost = fmean(rival["lost"] for rival in self._rivals)
            return "choices" if self.accuracy is not None and marks["lost"] < rivals_lost else "others"
        if self.own > self.others:
            return "others"
        by_hand = marks["choices"] * (marks["mean_loss"] or 0)
        return "stand-in" if 2 * by_hand < marks["lost"] else "choices"

    def rows(self) -> list[Row]:
        # The dice alone may take a chance past 0 or 100, where the choices gave the opposite.
        middle = self.start + self.dice
        low, high = min(0, middle), max(100, middle)

        def row(name: str, figure: str, kind: str, one: int, other: int, cause: str = "") -> Row:
            left, right = (round(100 * (edge - low) / (high - low)) for edge in sorted((one, other)))
            return Row(name, figure, kind, min(left, 99), max(right - left, 1), cause == self.cause)

        def change(name: str, points: int, before: int, cause: Cause) -> Row:
            return row(name, signed(points), "loss" if points < 0 else "gain", before, before + points, cause)

        return [
            row(_("At the start"), f"{self.start}%", "level", 0, self.start),
            change(_("The dice"), self.dice, self.start, "dice"),
            change(_("The choices"), self.choices, middle, "choices"),
            row(_("At the end"), f"{self.end}%", "level", 0, self.end),
        ]

    def whose_choices(self) -> str:
        text = (
            _("Your mistakes changed it by %(own)s, and other players’ by %(others)s.")
            if self.seat.is_you
            else _("%(name)s’s mistakes changed it by %(own)s, and other players’ by %(others)s.")
        )
        # The marks keep a sign before its number in right-to-left text.
        own, others = (f"\u2066{signed(points)}\u2069" for points in (self.own, self.others))
        return text % {"name": self.seat.called, "own": own, "others": others}
