"""What a roll allows, and what playing one of its dice does.

`roll` puts the dice into a position. A roll of one die may skip that, and give its die to each function.
"""

from dataclasses import replace
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from games.engine.board import YARD
from games.engine.outcome import Outcome, bonus_for, is_third_six
from games.engine.routes import route, route_from
from games.engine.rules import FACES
from games.engine.safety import can_be_captured, is_stack
from games.engine.state import Dice, Roll, State

Obstacle = Literal[
    "home", "die_not_left", "third_six", "needs_entry_die", "overshoot", "blockade", "must_capture"
]
Captured = tuple[tuple[int, int], ...]

_NOBODY = frozenset[int]()


class IllegalMove(ValueError):
    """The rules do not allow this step in this position."""


class Move(NamedTuple):
    """A `token` of None passes the die."""

    die: int
    token: int | None


def roll(state: State, dice: Dice) -> State:
    """The position with these dice to settle. Raises IllegalMove."""
    if state.is_over:
        raise IllegalMove("the game is already won")
    if state.roll:
        raise IllegalMove("the last roll is not settled")
    return state.with_roll(_new_roll(state.rules.dice, tuple(dice)))


def with_die(state: State, die: int) -> State:
    """The position with its roll: the one that it holds, or else this die alone. Raises IllegalMove."""
    return state if state.roll else roll(state, (die,))


def without_die(state: State) -> State:
    """The inverse of `with_die`: a roll of one die is taken out, to be kept beside the position."""
    return state.with_roll(None) if state.roll and state.rules.dice == 1 else state


def blockades(state: State) -> dict[int, int]:
    """The seat that holds each blockaded square. Of two on one safe square, a rival of the mover."""
    if state.rules.stacks != "blockade":
        return {}
    held: dict[int, int] = {}
    for seat, (corner, tokens) in enumerate(zip(state.corners, state.tokens, strict=True)):
        for progress in set(tokens):
            at = state.board.square(corner, progress) if is_stack(state, seat, progress) else None
            if at is not None and (at not in held or state.are_rivals(state.turn, seat)):
                held[at] = seat
    return held


# Choosing a move and playing it both ask, as does drawing the board.
@lru_cache(maxsize=64)
def obstacles(state: State, die: int) -> tuple[Obstacle | None, ...]:
    """For each token of the moving seat, why it cannot move with this die, or None if it can."""
    found = _obstacles_on_the_way(state, die)
    if state.rules.must_capture and (due := _capturing_moves(state, state.dice_left or (die,))):
        return tuple(
            obstacle or (None if (die, token) in due else "must_capture")
            for token, obstacle in enumerate(found)
        )
    return found


def held_up(state: State, die: int) -> tuple[int, ...]:
    """The moving seat's tokens that a rival blockade stops from playing this die."""
    return tuple(token for token, obstacle in enumerate(obstacles(state, die)) if obstacle == "blockade")


def movable(state: State, die: int) -> tuple[int, ...]:
    """Every token of the moving seat that may move with this die."""
    return tuple([token for token, obstacle in enumerate(obstacles(state, die)) if obstacle is None])


def choices(state: State, die: int) -> tuple[int, ...]:
    """One token for each different move with this die: the lowest of those on a spot."""
    own = state.tokens[state.moving]
    found = enumerate(obstacles(state, die))
    return tuple([token for token, obstacle in found if obstacle is None and own.index(own[token]) == token])


def moves(state: State) -> tuple[Move, ...]:
    """Every legal move with the dice that are left, in the order rolled. A double's are listed once."""
    return tuple(Move(die, token) for die in dict.fromkeys(state.dice_left) for token in movable(state, die))


def next_steps(state: State) -> tuple[Move, ...]:
    """Each different move, as in `choices`, or else the pass that is due. Empty between rolls."""
    left = state.dice_left
    different = tuple(Move(die, token) for die in dict.fromkeys(left) for token in choices(state, die))
    return different or tuple(Move(die, None) for die in left[:1])


def play(state: State, die: int, token: int | None) -> Outcome:
    """Settle one die by moving `token`, or by passing it with None. Raises IllegalMove.

    The outcome's `before` is `without_die(state)`.
    """
    if state.is_over:
        raise IllegalMove("the game is already won")
    rules = state.rules
    dice, left, moved, bonus = state.roll or _new_roll(rules.dice, (die,))
    if die not in left:
        raise IllegalMove(f"no {die} is left to play")
    index = left.index(die)
    rest = left[:index] + left[index + 1 :]
    if token is None:
        _check_pass(state, die, left)
        return Outcome(without_die(state), die, None, _go_on(state, state, Roll(dice, rest, moved, bonus)))
    if token not in range(len(found := obstacles(state, die))) or found[token]:
        raise IllegalMove(_why_not(state, die, token))
    end = route(state, die, token)[-1]
    captured = _captures(state, end)
    if captured and rules.captor == "goes-home":
        end = rules.board.home
    roll_after = Roll(dice, rest, True, bonus or bonus_for(rules, end, bool(captured)))
    return Outcome(without_die(state), die, token, _move(state, token, end, captured, roll_after), captured)


@cache
def _new_roll(count: int, dice: Dice) -> Roll:
    if len(dice) != count:
        raise IllegalMove(f"the number of dice in a roll is {count}, not {len(dice)}")
    for die in dice:
        if die not in FACES:
            raise IllegalMove(f"a die has no {die}")
    faces = tuple(map(int, dice))
    return Roll(faces, faces)


def _obstacles_on_the_way(state: State, die: int) -> tuple[Obstacle | None, ...]:
    """`obstacles`, as if no capture were compulsory."""
    rules, seat = state.rules, state.moving
    column_open, third_six = state.column_is_open(seat), is_third_six(state, die)
    blocked = _blocked(state, seat) if rules.stacks == "blockade" else None
    found: list[Obstacle | None] = []
    for progress in state.tokens[seat]:
        if progress == rules.board.home:
            found.append("home")
        elif state.roll and die not in state.roll.left:
            found.append("die_not_left")
        elif third_six:
            found.append("third_six")
        elif steps := route_from(rules, progress, die, column_open):
            found.append("blockade" if blocked and not blocked.isdisjoint(steps) else None)
        else:
            found.append("needs_entry_die" if progress == YARD else "overshoot")
    return tuple(found)


def _blocked(state: State, seat: int) -> set[int]:
    """The seat's progresses at which a rival has a blockade."""
    held = blockades(state).items()
    corner = state.corners[seat]
    return {state.board.progress_at(corner, at) for at, holder in held if state.are_rivals(seat, holder)}


def _capturing_moves(state: State, dice: Dice) -> set[Move]:
    return {
        Move(die, token)
        for die in set(dice)
        for token, obstacle in enumerate(_obstacles_on_the_way(state, die))
        if obstacle is None and _captures(state, route(state, die, token)[-1])
    }


def _check_pass(state: State, die: int, left: Dice) -> None:
    for other in left:
        if None in obstacles(state, other):
            passed = "it" if other == die else f"the {die}"
            raise IllegalMove(f"the {other} can be played, so {passed} cannot be passed")
    if die != left[0]:
        raise IllegalMove(f"the {left[0]} was rolled first, so it is passed first")


def _why_not(state: State, die: int, token: int) -> str:
    must_capture = dict(enumerate(obstacles(state, die))).get(token) == "must_capture"
    return f"token {token} cannot move with a {die}" + (", since a capture is due" if must_capture else "")


def _captures(state: State, end: int) -> Captured:
    """The (seat, token) pairs that the moving seat captures by landing on `end`."""
    board, corners, seat = state.rules.board, state.corners, state.moving
    target = board.square(corners[seat], end)
    if target is None:
        return ()
    captured: list[tuple[int, int]] = []
    for other, theirs in enumerate(state.tokens):
        spot = board.progress_at(corners[other], target)
        if spot in theirs and state.are_rivals(seat, other) and can_be_captured(state, other, spot):
            captured += [(other, token) for token, progress in enumerate(theirs) if progress == spot]
    return tuple(captured)


def _move(state: State, token: int, end: int, captured: Captured, roll_after: Roll) -> State:
    rules, seat = state.rules, state.moving
    tokens = list(state.tokens)
    for whose, which, progress in [(seat, token, end), *[(*each, YARD) for each in captured]]:
        tokens[whose] = (*tokens[whose][:which], progress, *tokens[whose][which + 1 :])
    moved = State(
        rules,
        tuple(tokens),
        state.turn,
        captured=state.captured | {seat} if captured and rules.remembers_captures else state.captured,
        finish_order=state.finish_order,
    )
    if moved.has_finished(seat):
        moved = _finish(moved, seat)
        if moved.is_over:
            return moved
        if not rules.teams:
            return _next_turn(moved)
    return _go_on(state, moved, roll_after)


def _finish(state: State, seat: int) -> State:
    """Give the seat its place and, if the game goes on, put its other tokens in its yard."""
    if state.rules.plays_for_places(len(state.tokens)):
        state = replace(state, finish_order=(*state.finish_order, seat))
    if state.is_over:
        return state
    cleared = tuple(progress if progress == state.board.home else YARD for progress in state.tokens[seat])
    return replace(state, tokens=(*state.tokens[:seat], cleared, *state.tokens[seat + 1 :]))


def _go_on(before: State, moved: State, roll_after: Roll) -> State:
    """What follows a settled die: the rest of its roll, another roll, or the next seat's turn."""
    rules, is_settled = before.rules, not roll_after.left
    are_sixes = rules.are_sixes(roll_after.dice)
    if is_settled and not (are_sixes or roll_after.bonus or _tries_again(before, roll_after)):
        return _next_turn(moved)
    sixes, turn_start, captured_before = 0, None, _NOBODY
    if are_sixes and rules.third_six != "plays":
        sixes = before.sixes + is_settled
        if rules.third_six == "takes-back":
            turn_start = before.turn_start or before.tokens
            captured_before = before.captured_before if before.turn_start else before.captured
    if sixes == 3:
        return _next_turn(
            replace(moved, tokens=turn_start, captured=captured_before) if turn_start else moved
        )
    return State(
        rules,
        moved.tokens,
        before.turn,
        sixes,
        turn_start,
        moved.captured,
        captured_before,
        moved.finish_order,
        min(before.try_number + is_settled, rules.tries),
        None if is_settled else roll_after,
    )


def _tries_again(state: State, settled: Roll) -> bool:
    return state.try_number < state.rules.tries and not (settled.moved or state.has_token_out(state.moving))


def _next_turn(state: State) -> State:
    seat = (state.turn + 1) % len(state.tokens)
    while seat in state.finish_order:
        seat = (seat + 1) % len(state.tokens)
    return State(state.rules, state.tokens, seat, captured=state.captured, finish_order=state.finish_order)
