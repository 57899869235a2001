"""Two seats with two tokens under classic rules, solved by value iteration."""

import itertools
from dataclasses import dataclass

import numpy as np
from numba import njit

from games.computers.master.network import SPOTS, Floats
from games.computers.master.positions import Ints, Positions
from games.engine.board import HOME, YARD, is_exposed, square
from games.engine.turns import FACES, landing

# A hand is one seat's two tokens. Those nearest home come first, so that a sweep meets most
# positions after the ones that they lead to. Hand 0 has won.
_HANDS = sorted(itertools.combinations_with_replacement(range(YARD, HOME + 1), 2), key=sum, reverse=True)
# Indexed by progress: the yard's -1 wraps round to the last entry.
_HAND = np.zeros((SPOTS, SPOTS), np.int32)
for _number, (_low, _high) in enumerate(_HANDS):
    _HAND[_low, _high] = _HAND[_high, _low] = _number


@dataclass(frozen=True, slots=True)
class Solution:
    """`table[mover's hand, rival's hand, sixes]` is the mover's chance with perfect play by both."""

    table: Floats

    def chances(self, positions: Positions) -> Floats:
        """[position, seat], like `Network.chances`."""
        hands = _HAND[positions.tokens[:, :, 0], positions.tokens[:, :, 1]]
        rows, turn = np.arange(len(positions)), positions.turn
        mover = self.table[hands[rows, turn], hands[rows, 1 - turn], positions.sixes].astype(float)
        return np.where(turn[:, None] == np.arange(2), mover[:, None], 1 - mover[:, None])


def solve(tolerance: float = 1e-6) -> Solution:
    """Sweep until no chance changes by more than `tolerance`."""
    moves = np.full((len(_HANDS), len(FACES), 2, 2), -1, np.int32)
    after_hit = np.arange(len(_HANDS), dtype=np.int32)[None].repeat(SPOTS, 0)
    for number, hand in enumerate(_HANDS):
        for die, token in itertools.product(FACES, range(2)):
            if (end := landing(hand[token], die)) is not None:
                moves[number, die - 1, token] = _HAND[end, hand[1 - token]], end
        for end in filter(is_exposed, range(HOME)):
            low, high = (YARD if square(2, progress) == square(0, end) else progress for progress in hand)
            after_hit[end, number] = _HAND[low, high]
    table = np.full((len(_HANDS), len(_HANDS), 3), 0.5, np.float32)
    table[:, 0] = 0
    table[0, :] = 1
    while _sweep(table, moves, after_hit) > tolerance:
        pass
    return Solution(table)


@njit(cache=True)
def _sweep(table: Floats, moves: Ints, after_hit: Ints) -> float:
    """`moves[hand, face, token]` is (hand after, landing), and `after_hit[landing, hand]` the rival's."""
    largest = 0.0
    for one in range(1, len(table)):
        for two in range(1, one + 1):
            largest = max(largest, _update(table, moves, after_hit, one, two))
            largest = max(largest, _update(table, moves, after_hit, two, one))
    return largest


@njit(inline="always")
def _update(table: Floats, moves: Ints, after_hit: Ints, own: int, rival: int) -> float:
    passed = 1.0 - table[rival, own, 0]
    low_faces = 0.0
    for face in range(5):
        best = -1.0
        for token in range(2):
            hand, end = moves[own, face, token, 0], moves[own, face, token, 1]
            if hand >= 0:
                best = max(best, 1.0 - table[after_hit[end, rival], hand, 0])
        low_faces += passed if best < 0 else best
    old = table[own, rival, 0]
    table[own, rival, 2] = (low_faces + passed) / 6
    for sixes in (1, 0):
        best = -1.0
        for token in range(2):
            hand, end = moves[own, 5, token, 0], moves[own, 5, token, 1]
            if hand >= 0:
                best = max(best, table[hand, after_hit[end, rival], sixes + 1])
        table[own, rival, sixes] = (low_faces + (table[own, rival, sixes + 1] if best < 0 else best)) / 6
    return abs(table[own, rival, 0] - old)
