"""Who stands behind a token, and so may capture it."""

from collections.abc import Iterator

from games.engine.board import LAST_ON_TRACK, SQUARES_A_CORNER, TRACK_SQUARES, YARD, is_exposed
from games.engine.state import State


def chasers(state: State, seat: int, progress: int) -> Iterator[tuple[int, int]]:
    """(rival seat, pips it needs) for each rival spot from which `seat`'s token at `progress` can be hit.

    A token in its yard needs a 6 and then the distance from its start. Blockades are not considered.
    """
    if not is_exposed(progress):
        return
    corners = state.corners
    for rival, tokens in enumerate(state.tokens):
        target = (progress + SQUARES_A_CORNER * (corners[seat] - corners[rival])) % TRACK_SQUARES
        if rival != seat and target <= LAST_ON_TRACK:
            for spot in sorted(set(tokens)):
                if spot < target:
                    yield rival, target + 6 if spot == YARD else target - spot


def is_blockade(state: State, seat: int, progress: int) -> bool:
    return state.rules.blockades and 0 <= progress <= LAST_ON_TRACK and state.tokens[seat].count(progress) > 1
