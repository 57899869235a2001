"""The way that a die takes a token, on an empty board."""

from games.engine.board import BEFORE_START, HOME, LAST_ON_TRACK, START, YARD, progress_at
from games.engine.rules import Rules
from games.engine.state import State


def route_from(rules: Rules, progress: int, die: int, column_open: bool = True) -> tuple[int, ...]:
    """Each progress that a token steps on, ending where it lands. Empty if it cannot go."""
    if progress == YARD:
        return (START,) if die in rules.entry_dice else ()
    if progress == BEFORE_START:
        return tuple(range(START, die))
    steps = range(progress + 1, progress + die + 1)
    if progress <= LAST_ON_TRACK and not column_open:
        return tuple(progress_at(0, step) for step in steps)
    if progress + die <= HOME:
        return tuple(steps)
    if rules.overshoot == "bounce" and progress != HOME:
        return tuple(HOME - abs(HOME - step) for step in steps)
    return ()


def route(state: State, die: int, token: int) -> tuple[int, ...]:
    """`route_from` for a token of the moving seat. A blockade or a third 6 may still forbid the move."""
    seat = state.moving
    return route_from(state.rules, state.tokens[seat][token], die, state.column_is_open(seat))
