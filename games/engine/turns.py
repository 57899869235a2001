"""What a die allows, and what playing it does."""

from dataclasses import replace
from functools import lru_cache
from typing import Literal

from games.engine.board import HOME, YARD, progress_at, square
from games.engine.outcome import Outcome, is_third_six
from games.engine.routes import route, route_from
from games.engine.rules import FACES
from games.engine.safety import can_be_captured, is_stack
from games.engine.state import State

Obstacle = Literal["home", "third_six", "needs_entry_die", "overshoot", "blockade"]


class IllegalMove(ValueError):
    """The rules do not allow this step in this position."""


def blockades(state: State) -> dict[int, int]:
    """The seat that holds each blockaded square. Of two on one safe square, a rival of the mover."""
    if state.rules.stacks != "blockade":
        return {}
    held: dict[int, int] = {}
    for seat, (corner, tokens) in enumerate(zip(state.corners, state.tokens, strict=True)):
        for progress in set(tokens):
            at = square(corner, progress) if is_stack(state, seat, progress) else None
            if at is not None and (at not in held or state.are_rivals(state.turn, seat)):
                held[at] = seat
    return held


# Choosing a move and playing it both ask, as does drawing the board.
@lru_cache(maxsize=64)
def obstacles(state: State, die: int) -> tuple[Obstacle | None, ...]:
    """For each token of the moving seat, why it cannot move with this die, or None if it can."""
    seat = state.moving
    column_open, third_six = state.column_is_open(seat), is_third_six(state, die)
    blocked = {
        progress_at(state.corners[seat], at)
        for at, holder in blockades(state).items()
        if state.are_rivals(seat, holder)
    }

    def obstacle(progress: int) -> "Obstacle | None":
        if progress == HOME:
            return "home"
        if third_six:
            return "third_six"
        if not (steps := route_from(state.rules, progress, die, column_open)):
            return "needs_entry_die" if progress == YARD else "overshoot"
        return None if blocked.isdisjoint(steps) else "blockade"

    return tuple(map(obstacle, state.tokens[seat]))


def held_up(state: State, die: int) -> tuple[int, ...]:
    """The moving seat's tokens that could play this die but for a rival blockade."""
    return tuple(token for token, obstacle in enumerate(obstacles(state, die)) if obstacle == "blockade")


def movable(state: State, die: int) -> tuple[int, ...]:
    """Every token of the moving seat that may move with this die."""
    return tuple(token for token, obstacle in enumerate(obstacles(state, die)) if obstacle is None)


def choices(state: State, die: int) -> tuple[int, ...]:
    """One token for each different move: the lowest of those on a spot. Two or more are a real choice."""
    own = state.tokens[state.moving]
    return tuple(token for token in movable(state, die) if own.index(own[token]) == token)


def play(state: State, die: int, token: int | None) -> Outcome:
    """Settle a roll by moving `token`, or by passing it with None. Raises IllegalMove."""
    if state.is_over:
        raise IllegalMove("the game is already won")
    if die not in FACES:
        raise IllegalMove(f"a die has no {die}")
    allowed = movable(state, die)
    if token is None:
        if allowed:
            raise IllegalMove(f"the {die} can be played, so it cannot be passed")
        return Outcome(state, die, None, _pass(state, die))
    if token not in allowed:
        raise IllegalMove(f"token {token} cannot move with a {die}")
    end = route(state, die, token)[-1]
    captured = _captures(state, end)
    return Outcome(state, die, token, _move(state, die, token, end, captured), captured)


def _pass(state: State, die: int) -> State:
    if not is_third_six(state, die):
        return _next_roll(state, state, die)
    if state.turn_start:
        state = replace(state, tokens=state.turn_start, captured=state.captured_before)
    return _first_roll(state, _next_seat(state))


def _captures(state: State, end: int) -> tuple[tuple[int, int], ...]:
    """The (seat, token) pairs that the moving seat captures by landing on `end`."""
    corners = state.corners
    target = square(corners[state.moving], end)
    if target is None:
        return ()
    return tuple(
        (rival, token)
        for rival in state.rivals(state.moving)
        if (spot := progress_at(corners[rival], target)) in state.tokens[rival]
        and can_be_captured(state, rival, spot)
        for token, progress in enumerate(state.tokens[rival])
        if progress == spot
    )


def _move(state: State, die: int, token: int, end: int, captured: tuple[tuple[int, int], ...]) -> State:
    rules, seat = state.rules, state.moving
    tokens = [list(row) for row in state.tokens]
    tokens[seat][token] = end
    for rival, rival_token in captured:
        tokens[rival][rival_token] = YARD
    moved = State(
        rules,
        tuple(map(tuple, tokens)),
        state.turn,
        captured=state.captured | {seat} if captured and rules.remembers_captures else state.captured,
        finish_order=state.finish_order,
    )
    if moved.has_finished(seat):
        moved = _finish(moved, seat)
        if moved.is_over:
            return moved
        if not rules.teams:
            return _first_roll(moved, _next_seat(moved))
    bonus = (rules.capture_bonus and bool(captured)) or (rules.home_bonus and end == HOME)
    return _next_roll(state, moved, die, bonus)


def _finish(state: State, seat: int) -> State:
    """Give the seat its place and, if the game goes on, put its other tokens in its yard."""
    if state.rules.plays_for_places(len(state.tokens)):
        state = replace(state, finish_order=(*state.finish_order, seat))
    if state.is_over:
        return state
    cleared = tuple(progress if progress == HOME else YARD for progress in state.tokens[seat])
    return replace(state, tokens=(*state.tokens[:seat], cleared, *state.tokens[seat + 1 :]))


def _next_roll(before: State, moved: State, die: int, bonus: bool = False) -> State:
    rules = before.rules
    if die != 6 or rules.third_six == "plays":
        return _first_roll(moved, before.turn if bonus or die == 6 else _next_seat(moved))
    if rules.third_six != "takes-back":
        return replace(moved, sixes=before.sixes + 1, turn_start=None)
    return replace(
        moved,
        sixes=before.sixes + 1,
        turn_start=before.turn_start or before.tokens,
        captured_before=before.captured_before if before.turn_start else before.captured,
    )


def _first_roll(state: State, seat: int) -> State:
    """`seat` rolls next, and the count of 6s starts again."""
    return State(state.rules, state.tokens, seat, captured=state.captured, finish_order=state.finish_order)


def _next_seat(state: State) -> int:
    seat = (state.turn + 1) % len(state.tokens)
    while seat in state.finish_order:
        seat = (seat + 1) % len(state.tokens)
    return seat
