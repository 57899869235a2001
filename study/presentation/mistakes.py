"""A mistake of a stored review, with its position and its reason."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from games import explaining
from games.engine.plans import Plan, end_of, every_order
from games.engine.turns import play, with_die
from games.models import Step
from games.presentation.scene import outcome_of
from games.presentation.view import GameView
from study.presentation.position import Position, RatedPlan

# Of the versions of the master whose reviews did not store theirs.
EARLIER_ERROR = 0.01


class Mistake:
    """`stored` is one of a review's `mistakes`, and `step` its step of the game."""

    def __init__(self, view: GameView, step: Step, stored: dict[str, Any]) -> None:
        self.view, self.number, self.seat = view, step.number, view.seats[step.seat]
        self.state = with_die(outcome_of(view, step).before, step.die)
        self.roll_number = step.number // self.state.rules.dice + 1
        self.points, self.name = 100 * stored["loss"], explaining.NAMES[stored["kind"]]
        by_token = enumerate(stored.get("chances", ()))
        rated = stored.get("plans") or [([(step.die, token)], at) for token, at in by_token if at is not None]
        self._chances = {end_of(self.plan_of(moves)): chance for moves, chance in rated}
        # It lacks the roll's second step if the seat did not play that itself.
        self.played = self.plan_of(stored.get("played") or [(step.die, step.token)])
        self.best = self.completed(())

    def plan_of(self, moves: Iterable[Sequence[Any]]) -> Plan:
        """Each move is a die and a token. Raises IllegalMove."""
        plan: Plan = ()
        for die, token in moves:
            plan += (play(plan[-1].after if plan else self.state, die, token),)
        return plan

    def completed(self, steps: Plan) -> Plan:
        """These steps, with the best way to end the roll."""
        if steps and steps[-1].ends_roll:
            return steps
        rests = every_order(steps[-1].after if steps else self.state)
        return max(((*steps, *rest) for rest in rests), key=self.chance)

    def chance(self, steps: Plan) -> float:
        return self._chances[end_of(self.completed(steps))]

    def reason(self) -> str:
        return explaining.sentence(self.completed(self.played), self.best, self.view.names)

    def played_name(self) -> str:
        return explaining.move_name(self.played)

    def best_name(self) -> str:
        return explaining.move_name(self.best)

    @cached_property
    def position(self) -> Position:
        return self.compared_with(())

    def compared_with(self, others: Iterable[Plan]) -> Position:
        """With the move played and the better one, and those of `others` that end elsewhere."""
        marked = [(self.played, "played"), (self.best, "best")]
        by_end = {end_of(self.completed(plan)): (plan, mark) for plan, mark in marked}
        shown = {end_of(plan): (plan, "") for plan in others} | by_end
        return self.drawn(rated=[RatedPlan(plan, self.chance(plan), mark) for plan, mark in shown.values()])

    def drawn(self, so_far: Plan = (), **details: Any) -> Position:
        """Seen from the same side as the game's replay."""
        state, near = so_far[-1].after if so_far else self.state, self.view.you[0] if self.view.you else 0
        return Position(state, state.dice_left[0], so_far=so_far, names=self.view.names, near=near, **details)


def error_of(review: dict[str, Any]) -> float:
    """The largest loss that is no mistake, for the version of the master that made this review."""
    return review.get("error", EARLIER_ERROR)


def of_seat(view: GameView, steps: list[Step], review: dict[str, Any], seat: int) -> list[Mistake]:
    """The costliest first."""
    own = sorted(
        (each for each in review["mistakes"] if each["seat"] == seat), key=lambda each: -each["loss"]
    )
    return [Mistake(view, steps[each["step"]], each) for each in own]
