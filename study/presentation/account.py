"""One seat's result as a sum: its chance at the start, what the dice gave, and what the choices gave."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from core.wording import signed
from games.computers.review import Cause, larger_cause
from games.models import Ending, Result
from games.presentation.view import GameView, SeatView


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

    def verdict(self) -> str:
        """One sentence that names the larger cause."""
        view, seat, by_dice = self.view, self.seat, self.cause == "dice"
        played_out = view.ending in (Ending.HOME, Ending.RESIGNED) and not seat.left
        if not view.rolls:
            text = _("The game ended before the first roll.")
        elif view.state.rules.plays_for_places(len(view.seats)) and seat.place and not seat.left:
            text = _placed(seat.is_you, by_dice)
        elif played_out and seat.result == Result.WON and self.end > self.start:
            text = _won(seat.is_you, by_dice)
        elif played_out and seat.result == Result.LOST and self.end < self.start:
            text = _lost(seat.is_you, by_dice, by_own_choices=self.own <= self.others)
        elif by_dice:
            text = _("As far as the game went, the dice mattered more than the choices.")
        else:
            text = _("As far as the game went, the choices mattered more than the dice.")
        return text % {"name": seat.called}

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


def _won(is_you: bool, by_dice: bool) -> str:
    if by_dice:
        return (
            _("You won mostly because of the dice.")
            if is_you
            else _("%(name)s won mostly because of the dice.")
        )
    if is_you:
        return _("You won mostly because of better choices.")
    return _("%(name)s won mostly because of better choices.")


def _lost(is_you: bool, by_dice: bool, by_own_choices: bool) -> str:
    if by_dice:
        return (
            _("You lost mostly because of the dice.")
            if is_you
            else _("%(name)s lost mostly because of the dice.")
        )
    if not is_you:
        return _("%(name)s lost mostly because of the choices made.")
    if by_own_choices:
        return _("You lost mostly because of your choices.")
    return _("You lost mostly because of other players’ choices.")


def _placed(is_you: bool, by_dice: bool) -> str:
    if is_you:
        return (
            _("Your place came mostly from the dice.")
            if by_dice
            else _("Your place came mostly from the choices made.")
        )
    if by_dice:
        return _("%(name)s’s place came mostly from the dice.")
    return _("%(name)s’s place came mostly from the choices made.")
