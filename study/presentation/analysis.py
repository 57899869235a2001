"""A stored review, made ready for its page. The page is about one seat at a time."""

from typing import Any

from django.utils.translation import gettext as _

from games.computers.review import HALVING_LOSS
from games.models import Step
from games.presentation.view import GameView
from study.presentation import mistakes
from study.presentation.account import Account

PLOT_WIDTH, PLOT_HEIGHT = 600, 200
# So many of the costliest mistakes have a board of their own. The replay shows any of them.
DRAWN = 3


def usual_seat(view: GameView) -> int:
    """The viewer's own, or else the only person's, or else the winner's."""
    people = [seat.index for seat in view.seats if not seat.computer]
    return next((seats[0] for seats in (view.you, people) if len(seats) == 1), view.winner or 0)


class Analysis:
    halving_points = 100 * HALVING_LOSS

    def __init__(self, view: GameView, steps: list[Step], review: dict[str, Any], seat: int) -> None:
        self.view, self.seat = view, view.seats[seat]
        self.accounts = [Account(view, each, review) for each in view.seats]
        self.account = self.accounts[seat]
        self.mistakes = mistakes.of_seat(view, steps, review, seat)
        self.error_points = 100 * mistakes.error_of(review)
        self.drawn, self.others = self.mistakes[:DRAWN], self.mistakes[DRAWN:]
        self._chances = [review["start"], *(step["chances"] for step in review["steps"])]
        self.percentages = [[round(100 * chance) for chance in row] for row in self._chances]

    def chance_is(self) -> str:
        """What the percentages mean under this game's rules."""
        rules = self.view.state.rules
        if rules.plays_for_places(len(self.view.seats)):
            return _("Share of rivals to finish ahead of")
        return _("The team’s chance to win") if rules.teams else _("Chance to win")

    def plots(self) -> list[tuple[str, str]]:
        """A colour and a line for each side, with this seat's last, and so on top."""
        rivals = self.view.state.rivals(self.seat.index)
        seats = (*(rivals[:1] if self.view.state.rules.teams else rivals), self.seat.index)
        return [
            (self.view.seats[seat].colour, " ".join(self._point(n, seat) for n in range(len(self._chances))))
            for seat in seats
        ]

    def dots(self) -> str:
        """A path with a dot on this seat's line for each of its mistakes."""
        ends = (each.number + len(each.played) for each in self.mistakes)
        return "".join(f"M{self._point(steps, self.seat.index)}h0" for steps in ends)

    def _point(self, steps: int, seat: int) -> str:
        x = PLOT_WIDTH * steps / max(len(self._chances) - 1, 1)
        return f"{x:.1f},{PLOT_HEIGHT * (1 - self._chances[steps][seat]):.1f}"
