"""How far each seat has come, and who leads."""

from typing import NamedTuple

from games.engine.board import HOME, YARD, distance_left
from games.engine.state import State

_WHOLE_WAY = distance_left((YARD,))


class Standing(NamedTuple):
    home: int
    # Of the way to the seat's goal.
    percent: int
    leads: bool
    # The place that it has taken while others play on, or 0.
    place: int


def standings(state: State) -> list[Standing]:
    """Whoever has the least way to go leads, unless all are level. Partners count together."""
    goal, order = state.goal, state.finish_order
    left = [sum(sorted(distance_left((at,)) for at in tokens)[:goal]) for tokens in state.tokens]
    sides = [own + left[(seat + 2) % 4] for seat, own in enumerate(left)] if state.rules.teams else left
    least, most, whole = min(sides), max(sides), goal * _WHOLE_WAY
    return [
        Standing(
            home=min(tokens.count(HOME), goal),
            percent=max(0, 100 * (whole - left[seat]) // whole),
            leads=seat == order[0] if order else sides[seat] == least < most,
            place=order.index(seat) + 1 if seat in order else 0,
        )
        for seat, tokens in enumerate(state.tokens)
    ]
