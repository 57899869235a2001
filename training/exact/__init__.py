"""Two seats with two tokens, solved by value iteration. It does not use the master's rules."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from games.computers.master.positions import Floats, Positions
from games.engine.rules import CLASSIC, Rules
from training.exact.game import game_of
from training.exact.hands import UNREACHABLE, WON, Hands, hands_of
from training.exact.sweep import sweep


@dataclass(frozen=True, slots=True)
class Solution:
    """`table[sixes, the mover's row, the rival's hand]` is the mover's chance with perfect play by both."""

    hands: Hands
    table: Floats

    def chances(self, positions: Positions) -> Floats:
        """[position, seat], like `Network.chances`. Raises ValueError for a hand that no game reaches."""
        shut = positions.shut_columns.astype(int) if positions.rules.capture_first else 0
        hands = self.hands.numbers[shut, positions.tokens[:, :, 0], positions.tokens[:, :, 1]]
        if (hands == UNREACHABLE).any():
            raise ValueError("No game under these rules reaches this position.")
        each, turn = np.arange(len(positions)), positions.turn
        rows = self.hands.rows[hands[each, turn], positions.tried]
        mover = self.table[positions.sixes, rows, hands[each, 1 - turn]].astype(float)
        return np.where(turn[:, None] == np.arange(2), mover[:, None], 1 - mover[:, None])


def solve(rules: Rules = CLASSIC, tolerance: float = 1e-6) -> Solution:
    """Sweep until no chance changes by more than `tolerance`.

    Raises ValueError if a third 6 takes back, or if the rules have no game of this size.
    """
    if rules.third_six == "takes-back":
        raise ValueError("What a third 6 would take back makes too many positions.")
    hands = hands_of(rules)
    game = game_of(rules, hands)
    size = int(hands.rows.max()) + 1, len(hands.listed)
    table = np.full((3 if game.counts_sixes else 1, *size), 0.5, np.float32)
    table[:, :, WON] = 0
    table[:, WON] = 1
    one_die_left = np.ones((*size, len(game.last_dice) if rules.dice == 2 else 0), np.float32)
    one_die_left[WON + 1 :] = 0.5
    # No hand returns to a later stage, so each pair of stages needs only itself and those before it.
    stages = list(pairwise(hands.stage_bounds))
    for count, later in enumerate(stages, 1):
        for earlier in stages[:count]:
            while sweep(table, one_die_left, game, later, earlier, tolerance) > tolerance:
                pass
    return Solution(hands, table)
