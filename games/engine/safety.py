"""Whether a token can be captured where it stands, and by whom."""

from dataclasses import dataclass
from typing import Literal

from games.engine.board import BEFORE_START, TRACK_SQUARES, YARD, is_exposed, is_on_track, progress_at, square
from games.engine.state import State

Protection = Literal["off_track", "blockade", "safe_square", "safe_stack"]


@dataclass(frozen=True, slots=True)
class Threat:
    """A token of `seat`, at `progress`, is `distance` squares behind. In the yard, that is from its start."""

    seat: int
    progress: int
    distance: int


def is_stack(state: State, seat: int, progress: int) -> bool:
    """Whether two or more of the seat's tokens stand on this track square."""
    return is_on_track(progress) and state.tokens[seat].count(progress) > 1


def is_blockade(state: State, seat: int, progress: int) -> bool:
    return state.rules.blockades and is_stack(state, seat, progress)


def protection(state: State, seat: int, progress: int) -> Protection | None:
    """Why the seat's token at `progress` cannot be captured, or None if it can."""
    if not is_on_track(progress):
        return "off_track"
    if is_blockade(state, seat, progress):
        return "blockade"
    if not is_exposed(progress, state.rules.safe_squares):
        return "safe_square"
    return "safe_stack" if state.rules.safe_stacks and is_stack(state, seat, progress) else None


def can_be_captured(state: State, seat: int, progress: int) -> bool:
    return protection(state, seat, progress) is None


def threats(state: State, seat: int, progress: int) -> list[Threat]:
    """One for each spot from which a rival can reach and capture the seat's token at `progress`.

    They are in order of seat and progress. A blockade in between makes no difference, since it may open.
    """
    target = square(state.corners[seat], progress)
    if target is None or not can_be_captured(state, seat, progress):
        return []
    return [
        Threat(rival, spot, distance)
        for rival in state.rivals(seat)
        if not state.has_finished(rival)
        for spot in sorted(set(state.tokens[rival]))
        if (distance := _distance(state, rival, spot, target)) is not None
    ]


def _distance(state: State, seat: int, progress: int, target: int) -> int | None:
    """How far a token must go to land on a track square, or None if its way does not lead there."""
    corner = state.corners[seat]
    start, end = square(corner, max(progress, 0)), progress_at(corner, target)
    if start is None or (start == target and progress != YARD):
        return None
    turns_in_first = end == BEFORE_START or end < progress != BEFORE_START
    return None if turns_in_first and state.column_is_open(seat) else (target - start) % TRACK_SQUARES
