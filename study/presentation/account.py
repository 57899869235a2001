"""One seat's result as a sum: its chance at the start, what the dice gave, and what the choices gave."""

from dataclasses import dataclass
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
    ("lost", "dice"): gettext_lazy("You lost mostly because of the dice."),
    ("lost", "choices"): gettext_lazy("You lost mostly because of your choices."),
    ("placed", "dice"): gettext_lazy("Your place came mostly from the dice."),
    ("placed", "choices"): gettext_lazy("Your place came mostly from the choices made."),
}
_TO_OTHERS = {
    ("won", "dice"): gettext_lazy("%(name)s won mostly because of the dice."),
    ("won", "choices"): gettext_lazy("%(name)s won mostly because of better choices."),
    ("lost", "dice"): gettext_lazy("%(name)s lost mostly because of the dice."),
    ("lost", "choices"): gettext_lazy("%(name)s lost mostly because of the choices made."),
    ("placed", "dice"): gettext_lazy("%(name)s’s place came mostly from the dice."),
    ("placed", "choices"): gettext_lazy("%(name)s’s place came mostly from the choices made."),
}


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
        self.cause: Cause = larger_cause(marks["by_dice"], marks["by_choices"])
        self.start = round(100 * marks["start"])
        self.end = round(100 * (marks["start"] + marks["by_dice"] + marks["by_choices"]))
        self.choices = round(100 * marks["by_choices"])
        self.dice = self.end - self.start - self.choices
        self.own = -round(100 * marks["lost"])
        self.others = self.choices - self.own
        self.accuracy = marks["accuracy"]
        self.mistakes = sum(each["seat"] == seat.index for each in review["mistakes"])

    def verdict(self) -> str:
        """One sentence that names the larger cause."""
        view, seat = self.view, self.seat
        played_out = view.ending in (Ending.HOME, Ending.RESIGNED) and not seat.left
        if not view.rolls:
            return _("The game ended before the first roll.")
        if view.state.rules.plays_for_places(len(view.seats)) and seat.place and not seat.left:
            result = "placed"
        elif played_out and seat.result == Result.WON and self.end > self.start:
            result = "won"
        elif played_out and seat.result == Result.LOST and self.end < self.start:
            result = "lost"
        elif self.cause == "dice":
            return _("As far as the game went, the dice mattered more than the choices.")
        else:
            return _("As far as the game went, the choices mattered more than the dice.")
        if seat.is_you and (result, self.cause) == ("lost", "choices") and self.own > self.others:
            return _("You lost mostly because of other players’ choices.")
        return (_TO_ITS_PLAYER if seat.is_you else _TO_OTHERS)[result, self.cause] % {"name": seat.called}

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
            _("Your own choices gave %(own)s, and other players’ %(others)s.")
            if self.seat.is_you
            else _("%(name)s’s own choices gave %(own)s, and other players’ %(others)s.")
        )
        # The marks keep a sign before its number in right-to-left text.
        own, others = (f"\u2066{signed(points)}\u2069" for points in (self.own, self.others))
        return text % {"name": self.seat.called, "own": own, "others": others}
