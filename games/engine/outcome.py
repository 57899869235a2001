"""One settled die, and what it did."""

from dataclasses import dataclass
from typing import Literal

from games.engine import routes
from games.engine.rules import Rules
from games.engine.state import Bonus, Dice, State

ExtraRoll = Literal["six", "capture", "home", "try"]


@dataclass(frozen=True, slots=True)
class Outcome:
    """`token` is None if the die was passed; `captured` holds (seat, token) pairs."""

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
    def dice(self) -> Dice:
        """The whole roll that `die` belongs to."""
        return _dice(self.before, self.die)

    @property
    def starts_roll(self) -> bool:
        roll = self.before.roll
        return not roll or (roll.left == roll.dice and not roll.moved)

    @property
    def ends_roll(self) -> bool:
        return self.after.roll is None

    @property
    def third_six(self) -> bool:
        return is_third_six(self.before, self.die)

    @property
    def route(self) -> tuple[int, ...]:
        """Each progress that the token stepped on, ending where it landed. Empty for a pass."""
        return () if self.token is None else routes.route(self.before, self.die, self.token)

    @property
    def captor_went_home(self) -> bool:
        """Whether the token went home from the end of its `route`, for capturing there."""
        return bool(self.captured) and self.before.rules.captor == "goes-home"

    @property
    def end(self) -> int | None:
        """The progress at which the move ended. None for a pass."""
        if self.token is None:
            return None
        return self.before.board.home if self.captor_went_home else self.route[-1]

    @property
    def bounced(self) -> bool:
        return self.before.board.home in self.route[:-1]

    @property
    def went_round(self) -> bool:
        """Whether the token passed its home column, which was shut."""
        return self.before.board.before_start in self.route

    @property
    def extra_roll(self) -> ExtraRoll | None:
        """Why the same seat rolls again, or None if it does not. A 6 comes before the other reasons.

        Only the step that ends a roll has a reason, which may have been earned by an earlier one.
        """
        rules, roll = self.before.rules, self.before.roll
        if not self.ends_roll or self.after.is_over or self.after.turn != self.seat:
            return None
        if rules.are_sixes(self.dice):
            return "six"
        return (roll.bonus if roll else None) or bonus_for(rules, self.end, bool(self.captured)) or "try"

    @property
    def finished(self) -> int | None:
        """The seat that finished with this move."""
        return self.moving if self.token is not None and self.after.has_finished(self.moving) else None

    @property
    def place(self) -> int | None:
        """The place that `finished` took. The first of two partners to finish has none yet."""
        return None if self.finished is None else self.after.places[self.finished]


def is_third_six(state: State, die: int) -> bool:
    """Whether this die belongs to a third roll of 6s that is not played."""
    rules = state.rules
    return state.sixes == 2 and rules.third_six != "plays" and rules.are_sixes(_dice(state, die))


def bonus_for(rules: Rules, end: int | None, captures: bool) -> Bonus | None:
    """Why a move that ends at this progress earns a roll, or None."""
    if captures and rules.capture_bonus:
        return "capture"
    return "home" if rules.home_bonus and end == rules.board.home else None


def _dice(state: State, die: int) -> Dice:
    return state.roll.dice if state.roll else (die,)
