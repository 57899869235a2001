"""The standard computer: it scores the position after each way to play the whole roll, and looks no further.

A daily is replayed against the version that it was published with, so a released version's moves never
change. Scores are whole numbers, which come out the same on every Python and processor.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, permutations, product

from games.engine.board import YARD, Board
from games.engine.outcome import Outcome
from games.engine.plans import Plan, plans
from games.engine.rules import FACES
from games.engine.safety import Threat, threats
from games.engine.state import Dice, State
from games.engine.turns import Move


@dataclass(frozen=True, slots=True)
class Weights:
    """Values are in squares. Risks and shares are in hundredths."""

    out_of_yard: int
    in_column: int
    near_risk: int
    far_risk: int
    # The rest count only under house rules. A spare token is one that the goal does not need.
    bonus_roll: int
    open_column: int
    spare_token: int
    # The shares that count of a rival's tokens, and of the chance to capture one and go home for it.
    rival: int = 100
    chase: int = 50


VERSION = 1
_FOUR_ARMS = Weights(
    out_of_yard=25, in_column=2, near_risk=17, far_risk=3, bonus_roll=6, open_column=60, spare_token=30
)
_SIX_ARMS = Weights(
    out_of_yard=25, in_column=2, near_risk=17, far_risk=3, bonus_roll=6, open_column=60, spare_token=30
)
# By version, and then by the board's arms.
WEIGHTS = {1: {4: _FOUR_ARMS, 6: _SIX_ARMS}}


def choose(state: State, version: int) -> Move:
    """The first move of the best plan, for a roll that leaves a move."""
    weights = WEIGHTS[version][state.board.arms]

    def rank(plan: Plan) -> tuple[int, int, int]:
        assert plan[0].token is not None
        finishes = [step.finished for step in plan if step.finished is not None]
        return len(finishes), _score(plan[-1], weights), state.tokens[state.moving][plan[0].token]

    first = max(plans(state), key=rank)[0]
    return Move(first.die, first.token)


def _score(outcome: Outcome, weights: Weights) -> int:
    """What the mover and its partner have, less what they risk and what their rivals have."""
    state, score = outcome.after, 0
    for seat, tokens in enumerate(state.tokens):
        values = _values(state, seat, weights)
        if state.are_rivals(outcome.seat, seat):
            score -= weights.rival * sum(values)
        else:
            for progress, value in zip(tokens, values, strict=True):
                behind = threats(state, seat, progress)
                score += value * (100 - _risk(state, behind, weights))
                score -= weights.rival * _captors_gain(state, behind, weights)
    if outcome.extra_roll in ("capture", "home"):
        score += 100 * 100 * weights.bonus_roll
    if state.rules.captor == "goes-home":
        score += weights.chase * _captors_gain(state, _chasing(state, outcome.seat), weights)
    return score + 100 * weights.open_column * _chance_of_open_column(state, outcome.seat, weights)


def _values(state: State, seat: int, weights: Weights) -> list[int]:
    """Each token's value, in hundredths of a square."""
    board = state.board
    values = [_value(board, progress, weights) for progress in state.tokens[seat]]
    if state.goal == len(values):
        return [100 * value for value in values]
    needed = sorted(range(len(values)), key=values.__getitem__)[-state.goal :]
    return [value * (100 if token in needed else weights.spare_token) for token, value in enumerate(values)]


def _value(board: Board, progress: int, weights: Weights) -> int:
    if progress == YARD:
        return 0
    if progress == board.before_start:
        return weights.out_of_yard - 1
    if progress <= board.last_on_track:
        return weights.out_of_yard + progress
    # Squares gained inside the column add no safety, so only the last step counts for anything.
    return weights.out_of_yard + board.last_on_track + weights.in_column + (2 if progress == board.home else 0)


def _risk(state: State, behind: list[Threat], weights: Weights) -> int:
    if not behind:
        return 0
    risks = _risks(state.rules.dice, state.rules.entry_dice, weights.near_risk, weights.far_risk)
    return sum(risks[threat.progress == YARD, threat.distance] for threat in behind)


@cache
def _risks(dice: int, entry_dice: Dice, near_risk: int, far_risk: int) -> Counter[tuple[bool, int]]:
    """The risk from one token, by whether it is in its yard and by its distance.

    With one die, each face that reaches counts `near_risk`, or `far_risk` if it must follow a roll of 6s.
    """
    near = Counter[tuple[bool, int]]()
    for rolled in product(FACES, repeat=dice):
        orders = list(permutations(rolled))
        near.update(
            {(False, distance) for order in orders for distance in accumulate(order)}
            | {
                (True, distance)
                for first, *rest in orders
                if first in entry_dice
                for distance in accumulate(rest, initial=0)
            }
        )
    rolls_a_face = len(FACES) ** (dice - 1)
    risks = Counter({where: rolls * near_risk // rolls_a_face for where, rolls in near.items()})
    for (in_yard, distance), rolls in near.items():
        if not in_yard:
            risks[False, distance + 6 * dice] += rolls * far_risk // rolls_a_face**2
            risks[True, distance + 6 * (dice - 1)] += rolls * far_risk // rolls_a_face**2
    return risks


def _captors_gain(state: State, behind: list[Threat], weights: Weights) -> int:
    """What these tokens can expect from going home as captors, in hundredths of a square."""
    if state.rules.captor == "stays":
        return 0
    home = _value(state.board, state.board.home, weights)
    return sum(
        _risk(state, [threat], weights) * (home - _value(state.board, threat.progress, weights))
        for threat in behind
    )


def _chasing(state: State, seat: int) -> list[Threat]:
    """The threats that this seat and its partner make."""
    return [
        threat
        for rival in state.rivals(seat)
        for progress in set(state.tokens[rival])
        for threat in threats(state, rival, progress)
        if not state.are_rivals(seat, threat.seat)
    ]


def _chance_of_open_column(state: State, seat: int, weights: Weights) -> int:
    """In hundredths. While the column is shut, it is the rivals' risk of being captured by this side."""
    return 100 if state.column_is_open(seat) else min(_risk(state, _chasing(state, seat), weights), 100)
