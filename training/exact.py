"""Two seats with two tokens, solved by value iteration. It does not use the master's rules."""

import itertools
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numba import njit

from games.computers.master.positions import Floats, Ints, Positions
from games.engine.board import (
    BEFORE_START,
    HOME,
    LAST_ON_TRACK,
    YARD,
    distance_left,
    is_exposed,
    progress_at,
    square,
)
from games.engine.routes import route_from
from games.engine.rules import CLASSIC, FACES, Rules

_NO_MOVE = -1
SPOTS = BEFORE_START - YARD + 1


@dataclass(frozen=True, slots=True)
class Solution:
    """`table[mover's hand, rival's hand, sixes]` is the mover's chance with perfect play by both.

    A hand is one seat's tokens and whether its column is shut: `hands[shut, progress, progress]`.
    Hand 0 has won.
    """

    hands: Ints
    table: Floats

    def chances(self, positions: Positions) -> Floats:
        """[position, seat], like `Network.chances`."""
        shut = positions.shut_columns.astype(int) if positions.rules.capture_first else 0
        hands = self.hands[shut, positions.tokens[:, :, 0], positions.tokens[:, :, 1]]
        rows, turn = np.arange(len(positions)), positions.turn
        mover = self.table[hands[rows, turn], hands[rows, 1 - turn], positions.sixes].astype(float)
        return np.where(turn[:, None] == np.arange(2), mover[:, None], 1 - mover[:, None])


class _Game(NamedTuple):
    """The rules as tables. A set of progresses is a number with a bit for each."""

    moves: Ints  # [hand, face, token]: (hand after, the same with a capture, landing, progresses passed)
    after_hit: Ints  # [hand, the rival's landing]
    blocks: Ints  # [hand]: the rival's progresses that it blocks
    capture_bonus: bool
    home_bonus: bool
    counts_sixes: bool


def solve(rules: Rules = CLASSIC, tolerance: float = 1e-6) -> Solution:
    """Sweep until no chance changes by more than `tolerance`. Raises ValueError if a third 6 takes back."""
    if rules.third_six == "takes-back":
        raise ValueError("What a third 6 would take back makes too many positions.")
    hands, numbers = _hands(rules)
    game = _game(rules, hands, numbers)
    table = np.full((len(hands), len(hands), 3), 0.5, np.float32)
    table[:, 0] = 0
    table[0, :] = 1
    # A column never shuts again, so the positions with both open are solved first.
    open_hands = sum(not shut for shut, _, _ in hands)
    for first, stop in (1, open_hands), (open_hands, len(hands)):
        while _sweep(table, game, first, stop) > tolerance:
            pass
    return Solution(numbers, table)


def _hands(rules: Rules) -> tuple[list[tuple[int, int, int]], Ints]:
    """Those nearest home come first, so that a sweep meets most positions after those they lead to."""
    spots = range(YARD, (BEFORE_START if rules.capture_first else HOME) + 1)
    pairs = sorted(itertools.combinations_with_replacement(spots, 2), key=distance_left)
    hands = [(0, HOME, HOME)] + [(0, *pair) for pair in pairs if pair.count(HOME) < (rules.goal or 2)]
    if rules.capture_first:
        hands += [(1, *pair) for pair in pairs if not any(LAST_ON_TRACK < at <= HOME for at in pair)]
    # Indexed by progress: the yard's -1 wraps round to the last entry.
    numbers = np.zeros((2, SPOTS, SPOTS), np.int32)
    for number, (shut, low, high) in enumerate(hands):
        numbers[shut, low, high] = numbers[shut, high, low] = number
    return hands, numbers


def _game(rules: Rules, hands: list[tuple[int, int, int]], numbers: Ints) -> _Game:
    moves = np.full((len(hands), len(FACES), 2, 4), _NO_MOVE, np.int64)
    after_hit = np.arange(len(hands), dtype=np.int32)[:, None].repeat(SPOTS, 1)
    blocks = np.zeros(len(hands), np.int64)
    for number, (shut, *tokens) in enumerate(hands):
        for die, token in itertools.product(FACES, range(2)):
            if route := route_from(rules, tokens[token], die, column_open=not shut):
                end, other, passed = route[-1], tokens[1 - token], sum(1 << at for at in set(route))
                moves[number, die - 1, token] = numbers[shut, end, other], numbers[0, end, other], end, passed
        stacked = tokens[0] == tokens[1]
        for at in tokens:
            if (track_square := square(0, at)) is None:
                continue
            seen_by_rival = progress_at(2, track_square)
            if stacked and rules.stacks == "blockade":
                blocks[number] = 1 << seen_by_rival
            elif is_exposed(at, rules.safe_squares) and not (stacked and rules.stacks == "safe"):
                low, high = (YARD if progress == at else progress for progress in tokens)
                after_hit[number, seen_by_rival] = numbers[shut, low, high]
    return _Game(moves, after_hit, blocks, rules.capture_bonus, rules.home_bonus, rules.third_six != "plays")


@njit(cache=True)
def _sweep(table: Floats, game: _Game, first: int, stop: int) -> float:
    """Update each position whose later hand is from `first` to `stop`. Returns the largest change."""
    moves, after_hit, blocks, capture_bonus, home_bonus, counts_sixes = game

    def best(own: int, rival: int, face: int, sixes_after: int) -> float:
        chance = -1.0
        for token in range(2):
            hand, end = moves[own, face, token, 0], moves[own, face, token, 2]
            if hand == _NO_MOVE or moves[own, face, token, 3] & blocks[rival]:
                continue
            left = after_hit[rival, end]
            if left != rival:
                hand = moves[own, face, token, 1]
            if face == 5 or (capture_bonus and left != rival) or (home_bonus and end == HOME):
                chance = max(chance, table[hand, left, sixes_after])
            else:
                chance = max(chance, 1.0 - table[left, hand, 0])
        if chance >= 0:
            return chance
        return table[own, rival, sixes_after] if face == 5 else 1.0 - table[rival, own, 0]

    largest = 0.0
    for one in range(first, stop):
        for two in range(1, one + 1):
            for own, rival in (one, two), (two, one):
                old, low_faces = table[own, rival, 0], 0.0
                for face in range(5):
                    low_faces += best(own, rival, face, 0)
                if counts_sixes:
                    table[own, rival, 2] = (low_faces + 1.0 - table[rival, own, 0]) / 6
                    table[own, rival, 1] = (low_faces + best(own, rival, 5, 2)) / 6
                table[own, rival, 0] = (low_faces + best(own, rival, 5, int(counts_sixes))) / 6
                largest = max(largest, abs(table[own, rival, 0] - old))
    return largest
