"""The chance that a token is captured, if it stays where it is while each rival takes a turn."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from games.engine.board import YARD
from games.engine.plans import every_order, plans
from games.engine.rules import FACES
from games.engine.safety import Threat, is_blockade, threats
from games.engine.state import Dice, State
from games.engine.turns import movable, play, roll

# By the number of dice: for how many rolls a rival's turn is followed. Tries that fail are not counted.
ROLLS_FOLLOWED = {1: 3, 2: 2}
# By the number of dice: each different roll, and in how many ways it can fall.
_ROLLS = {dice: Counter(tuple(sorted(each)) for each in product(FACES, repeat=dice)) for dice in (1, 2)}


def hit_chance(state: State, seat: int, token: int | None = None, by: int | None = None) -> float:
    """The chance that this token of the seat is hit, or with None any of them.

    Each rival starts from this position, and plays its turn so as to capture. `by` counts one seat's tokens.
    """
    own = state.tokens[seat]
    spots = frozenset(own if token is None else [own[token]])
    turns = (
        State(state.rules, state.tokens, rival, captured=state.captured, finish_order=state.finish_order)
        for rival in state.rivals(seat)
        if rival not in state.finish_order
    )
    rolls = ROLLS_FOLLOWED[state.rules.dice]
    return 1 - math.prod(
        1 - _in_one_turn(turn, seat, spots, rolls) for turn in turns if by in (None, turn.moving)
    )


def hunters(state: State, seat: int, progress: int, by: int) -> list[Threat]:
    """The threats from one rival to the token at `progress` that have no blockade in their way."""
    found = threats(state, seat, progress, [by])
    if not found or state.rules.stacks != "blockade":
        return found
    board, corners = state.board, state.corners
    target = board.square(corners[seat], progress) or 0
    behind = (
        (target - (board.square(corners[other], spot) or 0)) % board.track_squares
        for other in state.rivals(by)
        for spot in state.tokens[other]
        if is_blockade(state, other, spot)
    )
    nearest = min(behind, default=board.track_squares)
    # A token may leave a square that it shares with a blockade, but may not come out onto one.
    return [threat for threat in found if threat.distance + (threat.progress == YARD) <= nearest]


# Both moves that are compared, and each token asked about, lead to many of the same turns.
@lru_cache(maxsize=1024)
def _in_one_turn(state: State, seat: int, spots: frozenset[int], rolls: int) -> float:
    dice = state.rules.dice
    # A seat that finishes goes on with its partner's tokens.
    near = [
        threat
        for side in {state.moving, state.partner(state.moving)}
        if side is not None
        for spot in spots
        for threat in hunters(state, seat, spot, side)
        if threat.distance <= max(FACES) * dice * rolls
    ]
    if not near:
        return 0
    ways = 0.0
    for rolled, count in _ROLLS[dice].items():
        if _can_hit(state, rolled, seat, spots, near):
            ways += count
        elif rolls > 1 or _may_try_again(state):
            again = ((after, rolls - (not is_try)) for after, is_try in _rolling_again(state, rolled))
            chances = (_in_one_turn(after, seat, spots, left) for after, left in again if left)
            ways += count * max(chances, default=0)
    return ways / len(FACES) ** dice


def _can_hit(state: State, dice: Dice, seat: int, spots: frozenset[int], near: list[Threat]) -> bool:
    rules, own = state.rules, state.tokens[state.moving]
    if state.sixes == 2 and rules.are_sixes(dice):
        return False
    hunting = [threat for threat in near if threat.seat == state.moving]
    if any(_left_after(state, threat, die) == 0 for threat in hunting for die in dice):
        return True
    if len(dice) == 1:
        return False
    if _may_change_hands(state):
        captured = (
            each for plan in every_order(roll(state, dice)) for step in plan for each in step.captured
        )
    else:
        captured = (
            each
            for threat in hunting
            for first, second in {dice, dice[::-1]}
            if _left_after(state, threat, first) == second
            for each in _captured_with_both(roll(state, dice), own.index(threat.progress), first, second)
        )
    return any(whose == seat and state.tokens[seat][token] in spots for whose, token in captured)


def _may_change_hands(state: State) -> bool:
    """Whether one die might finish the seat's game, so that the other moves its partner's token."""
    rules, own, home = state.rules, state.tokens[state.moving], state.board.home
    if not rules.teams or state.moving != state.turn or own.count(home) != state.goal - 1:
        return False
    can_capture = rules.captor == "goes-home" and min(_capture_distances(state), default=home) <= max(FACES)
    return can_capture or any(home - face in own for face in FACES)


def _left_after(state: State, threat: Threat, die: int) -> int | None:
    """The squares between a hunter and its target once it has played the die. None if it cannot come out."""
    if threat.progress != YARD:
        return threat.distance - die
    return threat.distance if die in state.rules.entry_dice else None


def _captured_with_both(rolled: State, token: int, first: int, second: int) -> Iterator[tuple[int, int]]:
    """The engine is asked, since another capture may be due, or one on the way may send the token home."""
    if token in movable(rolled, first):
        step = play(rolled, first, token)
        if not step.ends_roll and step.after.moving == step.moving and token in movable(step.after, second):
            yield from play(step.after, second, token).captured


@lru_cache(maxsize=1024)
def _rolling_again(state: State, dice: Dice) -> list[tuple[State, bool]]:
    """The positions in which the seat has played these dice and rolls again, and whether as another try."""
    if not (state.rules.are_sixes(dice) or _may_try_again(state) or _may_earn_bonus(state, dice)):
        return []
    ends = (plan[-1] for plan in plans(roll(state, dice)))
    return [(end.after, end.extra_roll == "try") for end in ends if end.extra_roll]


def _may_try_again(state: State) -> bool:
    return state.try_number < state.rules.tries and not state.has_token_out(state.moving)


def _may_earn_bonus(state: State, dice: Dice) -> bool:
    """Never False if it can. It spares playing out most rolls."""
    rules, board, seat = state.rules, state.board, state.moving
    own, lengths = state.tokens[seat], {*dice, sum(dice)}
    if any(board.home - spot in lengths for spot in own if spot != board.home):
        return rules.home_bonus or rules.capture_bonus
    if not (rules.capture_bonus or rules.home_bonus):
        return False
    # A bounce can bring a token home with the second die.
    if rules.overshoot == "bounce" and any(0 < board.home - spot < max(dice) for spot in own):
        return True
    return not _capture_distances(state).isdisjoint({0, *lengths})


@lru_cache(maxsize=64)
def _capture_distances(state: State) -> set[int]:
    return {
        threat.distance
        for rival in state.rivals(state.moving)
        for spot in state.tokens[rival]
        for threat in threats(state, rival, spot, [state.moving])
    }
