"""The master's way to play a roll, and the other way that a player is likeliest to have in mind."""

from typing import NamedTuple

from games.computers import levels
from games.engine.board import YARD
from games.engine.plans import Plan, plans
from games.engine.safety import can_be_captured
from games.engine.state import State


class Hint(NamedTuple):
    """`tempting` is None if every way ends in the same position."""

    best: Plan
    tempting: Plan | None


def hint(state: State) -> Hint:
    """For a position with a roll. Where some plans are mistakes, the tempting one is among those."""
    options, error = levels.options(state), levels.master_error(state)
    best = options.best_plan(state)
    others = [plan for plan in plans(state) if options.end(plan) != options.end(best)]
    mistakes = [plan for plan in others if options.own(best) - options.own(plan) > error]
    return Hint(best, max(mistakes or others, key=appeal, default=None))


def appeal(plan: Plan) -> tuple[int, ...]:
    """A beginner would finish, capture, come out, get safe, or else run with the leading token."""
    moves = [(step, step.token) for step in plan if step.token is not None]
    starts = [step.before.tokens[step.moving][token] for step, token in moves]
    end = plan[-1].after
    return (
        any(step.finished is not None for step in plan),
        sum(bool(step.captured) for step in plan),
        starts.count(YARD),
        sum(not can_be_captured(end, step.moving, end.tokens[step.moving][token]) for step, token in moves),
        sum(starts),
    )
