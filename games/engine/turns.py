"""What a die allows, and what playing it does."""

from dataclasses import dataclass

from games.engine.board import HOME, START, YARD, is_exposed, square
from games.engine.state import State, Tokens

FACES = (1, 2, 3, 4, 5, 6)


class IllegalMove(ValueError):
    """The rules do not allow this step in this position."""


@dataclass(frozen=True, slots=True)
class Outcome:
    """One settled roll. `token` is None if it was passed; `captured` holds (seat, token) pairs."""

    before: State
    die: int
    token: int | None
    after: State
    captured: tuple[tuple[int, int], ...] = ()

    @property
    def seat(self) -> int:
        return self.before.turn

    @property
    def third_six(self) -> bool:
        return is_third_six(self.before, self.die)


def is_third_six(state: State, die: int) -> bool:
    return die == 6 and state.sixes == 2


def landing(progress: int, die: int) -> int | None:
    """Where the die takes a token on an empty board, or None if it cannot go."""
    if progress == YARD:
        return START if die == 6 else None
    return progress + die if progress + die <= HOME else None


def blockades(state: State) -> dict[int, int]:
    """The seat that holds each blockaded square. Of two on one safe square, a rival of the mover."""
    if not state.rules.blockades:
        return {}
    held: dict[int, int] = {}
    for seat, (corner, tokens) in enumerate(zip(state.corners, state.tokens, strict=True)):
        for progress in set(tokens):
            at = square(corner, progress)
            if at is not None and tokens.count(progress) > 1 and (at not in held or seat != state.turn):
                held[at] = seat
    return held


def held_up(state: State, die: int) -> tuple[int, ...]:
    """The mover's tokens that could play this die but for a rival blockade."""
    walls = {at for at, seat in blockades(state).items() if seat != state.turn}
    if not walls or is_third_six(state, die):
        return ()
    corner = state.corners[state.turn]
    return tuple(
        token
        for token, start in enumerate(state.tokens[state.turn])
        if (end := landing(start, die)) is not None
        and any(square(corner, progress) in walls for progress in range(start + 1, end + 1))
    )


def movable(state: State, die: int) -> tuple[int, ...]:
    """Every token that the seat in turn may move with this die."""
    if is_third_six(state, die):
        return ()
    stuck = held_up(state, die)
    return tuple(
        token
        for token, progress in enumerate(state.tokens[state.turn])
        if landing(progress, die) is not None and token not in stuck
    )


def choices(state: State, die: int) -> tuple[int, ...]:
    """One token for each different move: the lowest of those on a spot. Two or more are a real choice."""
    first_on_spot: dict[int, int] = {}
    for token in movable(state, die):
        first_on_spot.setdefault(state.tokens[state.turn][token], token)
    return tuple(first_on_spot.values())


def play(state: State, die: int, token: int | None) -> Outcome:
    """Settle a roll by moving `token`, or by passing it with None. Raises IllegalMove."""
    if state.winner is not None:
        raise IllegalMove("the game is already won")
    if die not in FACES:
        raise IllegalMove(f"a die has no {die}")
    allowed = movable(state, die)
    if token is None:
        if allowed:
            raise IllegalMove(f"the {die} can be played, so it cannot be passed")
        return Outcome(state, die, None, _next_roll(state, die, state.tokens))
    if token not in allowed:
        raise IllegalMove(f"token {token} cannot move with a {die}")
    tokens, captured = _move(state, die, token)
    if min(tokens[state.turn]) == HOME:
        return Outcome(state, die, token, State(state.rules, tokens, state.turn), captured)
    return Outcome(state, die, token, _next_roll(state, die, tokens), captured)


def _move(state: State, die: int, token: int) -> tuple[Tokens, tuple[tuple[int, int], ...]]:
    tokens = [list(seat) for seat in state.tokens]
    start = tokens[state.turn][token]
    end = tokens[state.turn][token] = START if start == YARD else start + die
    captured: tuple[tuple[int, int], ...] = ()
    if is_exposed(end):
        target = square(state.corners[state.turn], end)
        captured = tuple(
            (seat, rival)
            for seat, corner in enumerate(state.corners)
            if seat != state.turn
            for rival, progress in enumerate(tokens[seat])
            if square(corner, progress) == target
        )
        for seat, rival in captured:
            tokens[seat][rival] = YARD
    return tuple(map(tuple, tokens)), captured


def _next_roll(state: State, die: int, tokens: Tokens) -> State:
    rules = state.rules
    if is_third_six(state, die):
        tokens = state.turn_start or tokens
    elif die == 6:
        turn_start = (state.turn_start or state.tokens) if rules.third_six_takes_back_turn else None
        return State(rules, tokens, state.turn, state.sixes + 1, turn_start)
    return State(rules, tokens, (state.turn + 1) % len(tokens))
