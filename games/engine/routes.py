"""The way that a die takes a token, on an empty board."""

from games.engine.board import START, YARD
from games.engine.rules import Rules
from games.engine.state import State


def route_from(rules: Rules, progress: int, die: int, column_open: bool = True) -> tuple[int, ...]:
    """Each progress that a token steps on, ending where it lands. Empty if it cannot go."""
    if progress == YARD:
        return (START,) if die in rules.entry_dice else ()
    board = rules.board
    if progress == board.before_start:
        return tuple(range(START, die))
    steps = range(progress + 1, progress + die + 1)
    if progress <= board.last_on_track and not column_open:
        return tuple(board.progress_at(0, step) for step in steps)
    if progress + die <= board.home:
        return tuple(steps)
    if rules.overshoot == "bounce" and progress != board.home:
        return tuple(board.home - abs(board.home - step) for step in steps)
    return ()


def route(state: State, die: int, token: int) -> tuple[int, ...]:
    """`route_from` for a token of the moving seat. `turns.obstacles` may still forbid the move."""
    seat = state.moving
    return route_from(state.rules, state.tokens[seat][token], die, state.column_is_open(seat))
