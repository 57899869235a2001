"""The hands that a seat with two tokens can have, and their numbers."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, groupby, product
from typing import NamedTuple

import numpy as np

from games.computers.master.positions import Ints
from games.engine.board import BEFORE_START, FOUR_ARMS, HOME, YARD, distance_left, is_exposed
from games.engine.routes import route_from
from games.engine.rules import FACES, Rules
from games.engine.state import opening

# An axis this long is indexed by progress: the yard's -1 is its last entry.
SPOTS = BEFORE_START - YARD + 1
WON = 0
UNREACHABLE = -1


class Hand(NamedTuple):
    """Whether a seat's column is shut, and the progress of its tokens, the lower first."""

    shut: bool
    tokens: tuple[int, ...]


class Step(NamedTuple):
    """One move of a hand, and the hand that it leaves without a capture and with one."""

    die: int
    token: int
    route: tuple[int, ...]
    after: Hand
    after_capture: Hand


@dataclass(frozen=True, slots=True)
class Hands:
    """`listed` has them by number, nearest home first. `numbers[shut, progress, progress]` is the inverse.

    Every hand that has won is number WON. A stage is the hands from one of `stage_bounds` up to the next.
    `rows[hand, tried]` is the mover's row in a table: the hand's own number, unless its tries matter.
    """

    listed: list[Hand]
    numbers: Ints
    rows: Ints
    stage_bounds: list[int]

    def number(self, hand: Hand) -> int:
        return int(self.numbers[int(hand.shut), *hand.tokens])


def hands_of(rules: Rules) -> Hands:
    """Raises ValueError if the rules have no game of two seats with two tokens."""
    playing = sorted(_reachable(rules), key=lambda hand: (_stage(hand), distance_left(hand.tokens), hand))
    listed = [Hand(False, (HOME, HOME)), *playing]
    numbers = np.full((2, SPOTS, SPOTS), UNREACHABLE, np.int32)
    for other in range(YARD, BEFORE_START + 1) if rules.goal == 1 else [HOME]:
        numbers[0, HOME, other] = numbers[0, other, HOME] = WON
    for number, (shut, (low, high)) in enumerate(playing, 1):
        numbers[int(shut), low, high] = numbers[int(shut), high, low] = number
    # Only a hand with a token in the yard can have none out later in its turn.
    waiting = [number for number, hand in enumerate(listed) if YARD in hand.tokens]
    rows = np.arange(len(listed), dtype=np.uint16)[:, None].repeat(rules.tries, 1)
    for tried in range(1, rules.tries):
        rows[waiting, tried] = rows.max() + 1 + np.arange(len(waiting))
    stage_sizes = [len(list(stage)) for _, stage in groupby(playing, _stage)]
    return Hands(listed, numbers, rows, list(accumulate(stage_sizes, initial=1)))


def steps(rules: Rules, hand: Hand) -> Iterator[Step]:
    """The moves on an empty board. `after_capture` is `after` where nothing can be captured."""
    for die, token in product(FACES, range(2)):
        if route := route_from(rules, hand.tokens[token], die, column_open=not hand.shut):
            end, other = route[-1], hand.tokens[1 - token]
            after = after_capture = _hand(hand.shut, end, other)
            if is_exposed(end, rules.safe_squares):
                after_capture = _hand(False, HOME if rules.captor == "goes-home" else end, other)
            yield Step(die, token, route, after, after_capture)


def hits(rules: Rules, hand: Hand) -> Iterator[tuple[int, Hand]]:
    """Each progress at which the hand can be captured, and the hand that is then left."""
    low, high = hand.tokens
    if low != high or rules.stacks == "open":
        for at in {low, high}:
            if is_exposed(at, rules.safe_squares):
                yield (
                    at,
                    _hand(hand.shut, *(YARD if progress == at else progress for progress in hand.tokens)),
                )


def _hand(shut: bool, *tokens: int) -> Hand:
    return Hand(shut, tuple(sorted(tokens)))


def _reachable(rules: Rules) -> set[Hand]:
    """Those that have not won, and that moves and captures can lead to from the opening."""
    due = [_hand(rules.capture_first, *opening(rules, 2, 2).tokens[0])]
    found: set[Hand] = set()
    while due:
        hand = due.pop()
        if hand not in found and hand.tokens.count(HOME) < (rules.goal or 2):
            found.add(hand)
            due += [after for step in steps(rules, hand) for after in (step.after, step.after_capture)]
            due += [left for _, left in hits(rules, hand)]
    return found


def _stage(hand: Hand) -> tuple[bool, int, int]:
    """It never rises: a column does not shut again, and no token leaves its column except for home."""
    return hand.shut, -sum(map(FOUR_ARMS.has_turned_in, hand.tokens)), -hand.tokens.count(HOME)
