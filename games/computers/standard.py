"""The standard computer: it scores the position after each move, and looks no further.

A daily is replayed against the version that it was published with, so a released version's moves never
change. Scores are whole numbers, which come out the same on every Python and processor.
"""

from dataclasses import dataclass

from games.engine.board import BEFORE_START, HOME, LAST_ON_TRACK, YARD, is_on_track
from games.engine.safety import Threat, threats
from games.engine.state import State
from games.engine.turns import Outcome, choices, play


@dataclass(frozen=True, slots=True)
class Weights:
    """Values are in squares. Risks, and the share that a spare token counts for, are in hundredths."""

    out_of_yard: int
    in_column: int
    near_risk: int
    far_risk: int
    # The rest count only under house rules. A spare token is one that the goal does not need.
    bonus_roll: int
    open_column: int
    spare_token: int


VERSION = 1
WEIGHTS = {
    1: Weights(
        out_of_yard=25, in_column=2, near_risk=17, far_risk=3, bonus_roll=6, open_column=60, spare_token=30
    )
}


def choose(state: State, die: int, version: int) -> int:
    """For a die that leaves a real choice."""

    def rank(token: int) -> tuple[bool, int, int]:
        outcome = play(state, die, token)
        return (
            outcome.finished is not None,
            _score(outcome, WEIGHTS[version]),
            state.tokens[state.moving][token],
        )

    return max(choices(state, die), key=rank)


def _score(outcome: Outcome, weights: Weights) -> int:
    """What the mover and its partner have, less what they risk and what their rivals have."""
    state, score = outcome.after, 0
    for seat, tokens in enumerate(state.tokens):
        values = _values(state, seat, weights)
        if state.are_rivals(outcome.seat, seat):
            score -= 100 * sum(values)
        else:
            for progress, value in zip(tokens, values, strict=True):
                risk = _risk(state, threats(state, seat, progress), weights) if is_on_track(progress) else 0
                score += value * (100 - risk)
    if outcome.extra_roll in ("capture", "home"):
        score += 100 * 100 * weights.bonus_roll
    return score + 100 * weights.open_column * _chance_of_open_column(state, outcome.seat, weights)


def _values(state: State, seat: int, weights: Weights) -> list[int]:
    """Each token's value, in hundredths of a square."""
    values = [_value(progress, weights) for progress in state.tokens[seat]]
    if state.goal == len(values):
        return [100 * value for value in values]
    needed = sorted(range(len(values)), key=values.__getitem__)[-state.goal :]
    return [value * (100 if token in needed else weights.spare_token) for token, value in enumerate(values)]


def _value(progress: int, weights: Weights) -> int:
    if progress == YARD:
        return 0
    if progress == BEFORE_START:
        return weights.out_of_yard - 1
    if progress <= LAST_ON_TRACK:
        return weights.out_of_yard + progress
    # Squares gained inside the column add no safety, so only the last step counts for anything.
    return weights.out_of_yard + LAST_ON_TRACK + weights.in_column + (2 if progress == HOME else 0)


def _risk(state: State, behind: list[Threat], weights: Weights) -> int:
    risk = 0
    for threat in behind:
        # A token in its yard needs a 6 first, unless it captures by entering.
        distance = threat.distance + (6 if threat.progress == YARD else 0)
        if threat.distance == 0:
            risk += weights.near_risk * len(state.rules.entry_dice)
        elif distance <= 12:
            risk += weights.near_risk if distance <= 6 else weights.far_risk
    return risk


def _chance_of_open_column(state: State, seat: int, weights: Weights) -> int:
    """In hundredths. While the column is shut, it is the rivals' risk of being captured by this side."""
    if state.column_is_open(seat):
        return 100
    chasing = [
        threat
        for rival in state.rivals(seat)
        for progress in set(state.tokens[rival])
        for threat in threats(state, rival, progress)
        if not state.are_rivals(seat, threat.seat)
    ]
    return min(_risk(state, chasing, weights), 100)
