"""How far each seat has come, and who leads."""

from functools import lru_cache
from typing import NamedTuple

from games.engine.board import YARD, Board
from games.engine.state import State


class Standing(NamedTuple):
    home: int
    # Of the way to the seat's goal.
    percent: int
    leads: bool
    # The place that it has taken while others play on, or 0.
    place: int


def squares_to_go(state: State, seat: int) -> int:
    """For the tokens that the seat must still bring home, and for its partner's."""
    board, goal, partner = state.board, state.goal, state.partner(seat)
    own = _way_left(board, state.tokens[seat], goal)
    return own if partner is None else own + _way_left(board, state.tokens[partner], goal)


def lead(state: State, seat: int) -> int:
    """In squares, over the nearest rival. It is negative for a seat that is behind."""
    return min(squares_to_go(state, rival) for rival in state.rivals(seat)) - squares_to_go(state, seat)


# A story asks about every position of a game, and a step changes few seats.
@lru_cache(maxsize=64)
def _way_left(board: Board, tokens: tuple[int, ...], goal: int) -> int:
    return sum(sorted(board.distance_left((at,)) for at in tokens)[:goal])


# Each seat at a table is shown the same standings.
@lru_cache(maxsize=64)
def standings(state: State) -> tuple[Standing, ...]:
    """Whoever has the least way to go leads, unless all are level. Partners count together."""
    board, goal, order = state.board, state.goal, state.finish_order
    left = [_way_left(board, tokens, goal) for tokens in state.tokens]
    sides = [squares_to_go(state, seat) for seat in range(len(left))]
    least, most, whole = min(sides), max(sides), goal * board.distance_left((YARD,))
    return tuple(
        Standing(
            home=min(tokens.count(board.home), goal),
            percent=max(0, 100 * (whole - left[seat]) // whole),
            leads=seat == order[0] if order else sides[seat] == least < most,
            place=order.index(seat) + 1 if seat in order else 0,
        )
        for seat, tokens in enumerate(state.tokens)
    )
