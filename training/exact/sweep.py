"""One pass of value iteration over a part of the table. Each new chance is used at once."""

import numpy as np
from numba import njit

from games.computers.master.positions import Floats
from training.exact.game import NO_MOVE, SIX, Game

_FACES = SIX + 1
# A move's rank is its chance, plus _FORCED if it is a compulsory capture. So the highest rank is legal.
_FORCED = 2.0
_NO_RANK = -1.0


@njit(cache=True)
def sweep(
    table: Floats,
    one_die_left: Floats,
    game: Game,
    later: tuple[int, int],
    earlier: tuple[int, int],
    tolerance: float,
) -> float:
    """Update each position that has one hand in each of these two ranges. Returns the largest change.

    With two dice, `one_die_left[row, rival's hand, case of game.last_dice]` is the chance after a first move.
    """
    moves, routes, after_hit, blocks, none_out, rows, last_dice = game[:7]
    dice, counts_sixes, capture_earns_roll, must_capture = game[7:]
    tries, cases = rows.shape[1], len(last_dice)
    first_six = cases - 1 - counts_sixes
    share = 1.0 / _FACES**dice
    ranks = np.empty(cases)
    ranks_by_order = np.empty((_FACES, _FACES))

    def move(
        own: np.uint16, rival: np.uint16, face: int, token: int
    ) -> tuple[np.uint16, np.uint16, bool, float]:
        """Both hands after it, whether it earns a roll, and what its rank gains. The first may be NO_MOVE."""
        hand, left, earns, gain = moves[own, face, token, 0], rival, moves[own, face, token, 3] == 1, 0.0
        if blocks[rival] and blocks[rival] & routes[own, face, token]:
            hand = np.uint16(NO_MOVE)
        if hand != NO_MOVE:
            left = after_hit[rival, moves[own, face, token, 2]]
            if left != rival:
                hand, earns, gain = moves[own, face, token, 1], capture_earns_roll, _FORCED * must_capture
        return hand, left, earns, gain

    def chance_of(rank: float, if_no_move: float) -> float:
        return if_no_move if rank == _NO_RANK else rank - _FORCED if rank >= _FORCED else rank

    def rank_last_dice(own: np.uint16, rival: np.uint16, next_try: int) -> bool:
        """Fill `ranks` with the best move in each case. Returns whether some die cannot be played."""
        passes = False
        for case in range(cases):
            face, earned, sixes = last_dice[case, 0], last_dice[case, 1], last_dice[case, 2]
            best = _NO_RANK
            for token in range(2):
                hand, left, earns, gain = move(own, rival, face, token)
                if hand == NO_MOVE:
                    continue
                if earned or earns:
                    best = max(best, gain + table[sixes, rows[hand, next_try], left])
                else:
                    best = max(best, gain + 1.0 - table[0, left, hand])
            ranks[case] = best
            passes |= best == _NO_RANK
        return passes

    def keep_last_dice(own: np.uint16, rival: np.uint16, tried: int, next_try: int, turn_ends: float) -> None:
        for case in range(cases):
            if_passed = turn_ends
            if ranks[case] == _NO_RANK and last_dice[case, 1]:
                if_passed = table[last_dice[case, 2], rows[own, next_try], rival]
            one_die_left[rows[own, tried], rival, case] = chance_of(ranks[case], if_passed)

    def rank_first_dice(own: np.uint16, rival: np.uint16, tried: int) -> None:
        """Fill `ranks_by_order[face played first, other face]`, and the `ranks` of a double 6."""
        for case in range(first_six, cases):
            ranks[case] = _NO_RANK
        for face in range(_FACES):
            for other in range(_FACES):
                ranks_by_order[face, other] = _NO_RANK
            for token in range(2):
                hand, left, earns, gain = move(own, rival, face, token)
                if hand == NO_MOVE:
                    continue
                row, first_case = rows[hand, tried], _FACES * earns
                for other in range(_FACES):
                    rank = gain + one_die_left[row, left, np.uint8(first_case + other)]
                    ranks_by_order[face, other] = max(ranks_by_order[face, other], rank)
                if face == SIX:
                    for case in range(first_six, cases):
                        ranks[case] = max(ranks[case], gain + one_die_left[row, left, case])

    def update(own: np.uint16, rival: np.uint16, tried: int) -> tuple[float, bool]:
        """Returns the change, and whether some die cannot be played."""
        row, next_try = rows[own, tried], min(tried + 1, tries - 1)
        next_row, turn_ends = rows[own, next_try], 1.0 - table[0, rival, own]
        if_no_move = table[0, next_row, rival] if none_out[own] and next_try > tried else turn_ends
        passes = rank_last_dice(own, rival, next_try)
        # The sum over every roll but that of 6s.
        total = 0.0
        if dice == 1:
            for face in range(SIX):
                total += chance_of(ranks[face], if_no_move)
        else:
            keep_last_dice(own, rival, tried, next_try, turn_ends)
            rank_first_dice(own, rival, tried)
            for low in range(SIX):
                total += chance_of(ranks_by_order[low, low], if_no_move)
                for high in range(low + 1, _FACES):
                    total += 2 * chance_of(
                        max(ranks_by_order[low, high], ranks_by_order[high, low]), if_no_move
                    )
        old = table[0, row, rival]
        if counts_sixes:
            table[2, row, rival] = (total + turn_ends) * share
        for case in range(cases - 1, first_six - 1, -1):
            sixes = chance_of(ranks[case], table[last_dice[case, 2], next_row, rival])
            table[case - first_six, row, rival] = (total + sixes) * share
        return abs(table[0, row, rival] - old), passes

    largest = 0.0
    for one in range(later[0], later[1]):
        for two in range(earlier[0], min(earlier[1], one + 1)):
            # A pass leads from each of the two positions to the other, so they are repeated until they agree.
            while True:
                change, some_pass = 0.0, False
                for side in range(2):
                    own, rival = np.uint16(one if side else two), np.uint16(two if side else one)
                    for tried in range(tries - 1 if rows[own, tries - 1] != own else 0, -1, -1):
                        changed, passes = update(own, rival, tried)
                        change, some_pass = max(change, changed), some_pass or passes
                largest = max(largest, change)
                if change <= tolerance or not some_pass:
                    break
    return largest
