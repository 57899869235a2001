"""The chance that a token is captured, if it stays where it is while each rival takes a turn."""

import math
from functools import lru_cache

from games.engine.board import YARD
from games.engine.safety import threats
from games.engine.state import State
from games.engine.turns import FACES, choices, movable, play

# A rival's turn is followed for this many rolls: two 6s and one more.
_ROLLS = 3


# Naming a reason and wording it ask the same questions.
@lru_cache(maxsize=1024)
def hit_chance(state: State, seat: int, token: int, by: int | None = None) -> float:
    """Each rival, or just `by`, starts from this position, and plays every 6 so as to capture the token."""
    behind = threats(state, seat, state.tokens[seat][token])
    if all(threat.distance > len(FACES) * _ROLLS for threat in behind):
        return 0
    turns = (
        State(state.rules, state.tokens, rival, captured=state.captured, finish_order=state.finish_order)
        for rival in state.rivals(seat)
        if rival not in state.finish_order and by in (None, rival)
    )
    return 1 - math.prod(1 - _in_one_turn(turn, seat, token, _ROLLS) for turn in turns)


def _in_one_turn(state: State, seat: int, token: int, rolls: int) -> float:
    near = [
        threat
        for threat in threats(state, seat, state.tokens[seat][token])
        if threat.seat == state.moving and threat.distance <= len(FACES) * rolls
    ]
    if not near:
        return 0
    own = state.tokens[state.moving]
    faces = {
        die
        for threat in near
        for die in FACES
        if threat.distance == (0 if threat.progress == YARD else die)
        and own.index(threat.progress) in movable(state, die)
    }
    after_six = 0.0
    if 6 not in faces and rolls > 1:
        again = (_in_one_turn(after, seat, token, rolls - 1) for after in _after_a_six(state))
        after_six = max(again, default=0)
    return (len(faces) + after_six) / len(FACES)


# Each token that is asked about leads to the same positions.
@lru_cache(maxsize=256)
def _after_a_six(state: State) -> list[State]:
    """The positions in which the seat in turn has played a 6, and rolls again."""
    sixes = (play(state, 6, token) for token in choices(state, 6) or [None])
    return [six.after for six in sixes if six.extra_roll]
