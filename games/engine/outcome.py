"""One settled roll, and what it did."""

from dataclasses import dataclass
from typing import Literal

from games.engine import routes
from games.engine.board import BEFORE_START, HOME
from games.engine.state import State

ExtraRoll = Literal["six", "capture", "home"]


@dataclass(frozen=True, slots=True)
class Outcome:
    """`token` is None if the roll was passed; `captured` holds (seat, token) pairs."""

    before: State
    die: int
    token: int | None
    after: State
    captured: tuple[tuple[int, int], ...] = ()

    @property
    def seat(self) -> int:
        """The seat that rolled."""
        return self.before.turn

    @property
    def moving(self) -> int:
        """The seat that `token` belongs to."""
        return self.before.moving

    @property
    def third_six(self) -> bool:
        return is_third_six(self.before, self.die)

    @property
    def route(self) -> tuple[int, ...]:
        """Each progress that the token stepped on, ending where it landed. Empty for a pass."""
        return () if self.token is None else routes.route(self.before, self.die, self.token)

    @property
    def bounced(self) -> bool:
        return HOME in self.route[:-1]

    @property
    def went_round(self) -> bool:
        """Whether the token passed its home column, which was shut."""
        return BEFORE_START in self.route

    @property
    def extra_roll(self) -> ExtraRoll | None:
        """Why the same seat rolls again, or None if it does not. A 6 comes before the other reasons."""
        if self.after.is_over or self.after.turn != self.seat:
            return None
        return "six" if self.die == 6 else "capture" if self.captured else "home"

    @property
    def finished(self) -> int | None:
        """The seat that finished with this move."""
        return self.moving if self.token is not None and self.after.has_finished(self.moving) else None

    @property
    def place(self) -> int | None:
        """The place that `finished` took. The first of two partners to finish has none yet."""
        return None if self.finished is None else self.after.places[self.finished]


def is_third_six(state: State, die: int) -> bool:
    """Whether this die is a third 6 that is not played."""
    return die == 6 and state.sixes == 2 and state.rules.third_six != "plays"
