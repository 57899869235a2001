"""A review in two lines, for the end screen."""

from typing import Any

from games.presentation.view import GameView, SeatView
from study.presentation.account import Account
from study.presentation.analysis import usual_seat


class Summary:
    def __init__(self, view: GameView, review: dict[str, Any]) -> None:
        self.view, self._marks = view, review["seats"]
        self.verdict = Account(view, view.seats[usual_seat(view)], review).verdict()

    def accuracies(self) -> list[tuple[SeatView, float]]:
        """The viewer's, or else each person's. A ranked game's end screen already has its player's."""
        own = [seat for seat in self.view.seats if seat.is_you]
        if own and self.view.origin.is_ranked:
            return []
        people = own or [seat for seat in self.view.seats if not seat.computer]
        found = [(seat, self._marks[seat.index]["accuracy"]) for seat in people]
        return [(seat, accuracy) for seat, accuracy in found if accuracy is not None]
