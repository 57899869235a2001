"""Whether a token can be captured where it stands, and by whom."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from games.engine.board import YARD, Board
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
    return state.rules.board.is_on_track(progress) and state.tokens[seat].count(progress) > 1


def is_blockade(state: State, seat: int, progress: int) -> bool:
    return state.rules.stacks == "blockade" and is_stack(state, seat, progress)


def protection(state: State, seat: int, progress: int) -> Protection | None:
    """Why the seat's token at `progress` cannot be captured, or None if it can."""
    if not state.rules.board.is_on_track(progress):
        return "off_track"
    if is_blockade(state, seat, progress):
        return "blockade"
    if progress in state.rules.safe_squares:
        return "safe_square"
    return "safe_stack" if state.rules.stacks == "safe" and is_stack(state, seat, progress) else None


def can_be_captured(state: State, seat: int, progress: int) -> bool:
    return protection(state, seat, progress) is None


def threats(state: State, seat: int, progress: int, by: Iterable[int] | None = None) -> list[Threat]:
    """One for each spot from which a rival can reach and capture the seat's token at `progress`.

    `by` names the rivals to look at, by default all. They are in order of seat and progress.
    A blockade in between makes no difference, since it may open.
    """
    target = state.rules.board.square(state.corners[seat], progress)
    if target is None or not can_be_captured(state, seat, progress):
        return []
    return [
        Threat(rival, spot, distance)
        for rival in (state.rivals(seat) if by is None else by)
        if not state.has_finished(rival)
        for spot, distance in distances(state, rival, target)
    ]


def distances(state: State, seat: int, target: int) -> Iterator[tuple[int, int]]:
    """(progress, squares to go) for each of the seat's spots whose way leads to this track square."""
    board = state.rules.board
    end, column_open = board.progress_at(state.corners[seat], target), state.column_is_open(seat)
    if column_open and end == board.before_start:
        return
    for spot in sorted(set(state.tokens[seat])):
        turns_in_first = column_open and end < spot != board.before_start
        if spot == YARD or (not turns_in_first and spot != end and board.is_on_track(spot)):
            yield spot, (_from_start(board, end) - _from_start(board, spot)) % board.track_squares


def _from_start(board: Board, progress: int) -> int:
    return -1 if progress == board.before_start else max(progress, 0)
