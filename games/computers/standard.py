"""The standard computer: it scores the position after each way to play the whole roll, and looks no further.

A daily is replayed against the version that it was published with, so a released version's moves never
change. Scores are whole numbers, which come out the same on every Python and processor.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from itertools import accumulate, permutations, product

from games.engine.board import YARD, Board
from games.engine.house import is_extended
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
    at_home: int = 2
    # At the end of the track, a token's squares count this share more. It rises evenly from the start.
    lead: int = 0
    # The shares that count: of a rival's tokens, of threats to them, and of a captor's way home.
    rival: int = 100
    chase: int = 0
    captor_chase: int = 50
    # If set, a threat from more squares away than this is overlooked.
    sight: int | None = None


@dataclass(frozen=True, slots=True)
class Version:
    """`two_seats` and `more_seats` are for a game that `is_extended`."""

    basic: Weights
    two_seats: Weights
    more_seats: Weights

    def weights_for(self, state: State) -> Weights:
        if not is_extended(state.rules):
            return self.basic
        return self.two_seats if len(state.tokens) == 2 else self.more_seats


_BASIC = Weights(
    out_of_yard=25, in_column=2, near_risk=17, far_risk=3, bonus_roll=6, open_column=60, spare_token=30
)
VERSION = 1
WEIGHTS = {
    1: Version(
        _BASIC,
        replace(_BASIC, out_of_yard=28, near_risk=16, at_home=24, lead=175, rival=145, chase=165),
        replace(
            _BASIC, in_column=15, near_risk=10, far_risk=2, spare_token=20, at_home=15, lead=150, chase=30
        ),
    )
}


def choose(state: State, version: int) -> Move:
    """The first move of the best plan, for a roll that leaves a move."""
    first = best_of(plans(state), WEIGHTS[version].weights_for(state))[0]
    return Move(first.die, first.token)


def best_of(options: Iterable[Plan], weights: Weights) -> Plan:
    """Of some ways to play one roll, each of which begins with a move."""

    def rank(plan: Plan) -> tuple[int, int, int]:
        first = plan[0]
        assert first.token is not None
        finishes = [step.finished for step in plan if step.finished is not None]
        return len(finishes), _score(plan[-1], weights), first.before.tokens[first.moving][first.token]

    return max(options, key=rank)


def _score(outcome: Outcome, weights: Weights) -> int:
    """What the mover and its partner have, less what they risk and what their rivals have."""
    state, score = outcome.after, 0
    for seat, tokens in enumerate(state.tokens):
        values = _values(state, seat, weights)
        if state.are_rivals(outcome.seat, seat):
            score -= weights.rival * sum(values)
            score += _chase(state, outcome.seat, seat, values, weights)
        else:
            for progress, value in zip(tokens, values, strict=True):
                behind = threats(state, seat, progress)
                score += value * (100 - _risk(state, behind, weights))
                score -= weights.rival * _captors_gain(state, behind, weights)
    if outcome.extra_roll in ("capture", "home"):
        score += 100 * 100 * weights.bonus_roll
    return score + 100 * weights.open_column * _chance_of_open_column(state, outcome.seat, weights)


def _chase(state: State, seat: int, rival: int, values: list[int], weights: Weights) -> int:
    """What the seat's side can expect from its threats to the rival's tokens, which have these values."""
    if not weights.chase:
        return 0
    score = 0
    for progress, value in zip(state.tokens[rival], values, strict=True):
        behind = _threats_by(state, seat, rival, progress)
        score += weights.chase * value * _risk(state, behind, weights) // 100
        score += weights.captor_chase * _captors_gain(state, behind, weights)
    return score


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
    # Squares gained inside the column add no safety, so only the last step counts for anything.
    squares = min(progress, board.last_on_track)
    value = weights.out_of_yard + squares + weights.lead * squares**2 // (100 * board.last_on_track)
    return value + weights.in_column * (progress > squares) + weights.at_home * (progress == board.home)


def _risk(state: State, behind: list[Threat], weights: Weights) -> int:
    if not behind:
        return 0
    risks = _risks(state.rules.dice, state.rules.entry_dice, weights.near_risk, weights.far_risk)
    seen = behind if weights.sight is None else [each for each in behind if each.distance <= weights.sight]
    return sum(risks[threat.progress == YARD, threat.distance] for threat in seen)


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


def _threats_by(state: State, seat: int, rival: int, progress: int) -> list[Threat]:
    """Those that the seat and its partner make to the rival's token."""
    partner = state.partner(seat)
    return threats(state, rival, progress, by=[seat] if partner is None else [seat, partner])


def _chance_of_open_column(state: State, seat: int, weights: Weights) -> int:
    """In hundredths. While the column is shut, it is the rivals' risk of being captured by this side."""
    if state.column_is_open(seat):
        return 100
    chasing = [
        threat
        for rival in state.rivals(seat)
        for progress in set(state.tokens[rival])
        for threat in _threats_by(state, seat, rival, progress)
    ]
    return min(_risk(state, chasing, weights), 100)
