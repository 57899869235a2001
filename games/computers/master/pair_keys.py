"""What each row of a pair table is made of, under given rules.

A row is the sum of one vector of its own and one for each of its groups, such as "a rival four squares
behind an exposed token". Groups are defined by what the rules make of a square, so what is learned under
one set of rules carries over to another. Six arms use the groups of the nearest case on four, and rows that
know only the other token's spot. Released weights name these keys, so they never change.
"""

from functools import cache

import numpy as np

from games.computers.master.network import spots_on, ways_to_sit
from games.computers.master.positions import Ints
from games.engine.board import FOUR_ARMS, SQUARES_A_CORNER, START, YARD, Board
from games.engine.rules import Rules

GROUPS = 4

# One die, two dice, and half of the smaller track.
_DISTANCES = (1, 7, 13, 26)
_PARTNER = 4


def pair_keys(rules: Rules, seats: int) -> tuple[Ints, Ints]:
    """A key for each row of the pair table, and the keys of its groups as [row, GROUPS]."""
    board, spots = rules.board, spots_on(rules.board)
    count = spots * (2 if rules.capture_first else 1)
    turns, own, other = np.meshgrid(
        ways_to_sit(seats), range(count), range(count), indexing="ij", sparse=True
    )
    progress, shut = np.arange(count) % spots + YARD, np.arange(count) >= spots
    exposed = np.array([board.is_exposed(at, rules.safe_squares) for at in progress.tolist()])
    in_yard = progress == YARD
    # A token in its yard counts as standing on its start square.
    placed = in_yard | [board.is_on_track(at) for at in progress.tolist()]
    from_start = np.where(progress == board.before_start, -1, progress.clip(0))

    relation = np.where(
        rules.teams & (turns == 2), _PARTNER, _on_four_arms(turns, board.arms, FOUR_ARMS.arms)
    )
    rival = (relation != 0) & (relation != _PARTNER)
    itself = (turns == 0) & (own == other)
    both_placed = placed[own] & placed[other] & ~itself
    ahead = (from_start[own] - from_start[other] - SQUARES_A_CORNER * turns) % board.track_squares
    behind = -ahead % board.track_squares

    def reach(chaser: Ints, chased: Ints, distance: Ints) -> Ints:
        """0 if the chaser turns into its column first, and otherwise how far it has to go, from 1 to 5."""
        gets_there = shut[chaser] | (from_start[chaser] + distance <= board.last_on_track)
        return (1 + np.digitize(distance, _DISTANCES)) * (both_placed & gets_there & ~in_yard[chased])

    threat, chase = reach(other, own, ahead), reach(own, other, behind)
    within_reach = np.where(ahead < behind, threat, chase) > 0
    standing = exposed + 2 * in_yard
    like = np.array([_like(board, at) - YARD for at in progress.tolist()]) + shut * spots_on(FOUR_ARMS)
    squares = _on_four_arms(ahead, board.track_squares, FOUR_ARMS.track_squares)
    gap = _key(1, rival + 2 * (relation == _PARTNER), squares, within_reach, standing[own], standing[other])
    groups = [
        _key(0, itself, relation, like[other]),
        gap * both_placed,
        _key(2, rival, like[own], exposed[own], threat) * (threat > 0),
        _key(3, rival, like[other], exposed[other], chase) * (chase > 0),
    ]
    if board == FOUR_ARMS:
        rows = _key(seats == 2, relation, own % spots, other % spots, exposed[own], exposed[other])
    else:
        rows = _key(itself, turns, other % spots, exposed[other])
    return rows.ravel(), np.stack(np.broadcast_arrays(*groups), -1).reshape(-1, GROUPS)


def _on_four_arms(steps: Ints, circle: int, smaller_circle: int) -> Ints:
    """A way round a circle, on one that lacks the part furthest away."""
    return np.maximum(np.minimum(steps, smaller_circle // 2), steps - circle + smaller_circle)


@cache
def _like(board: Board, progress: int) -> int:
    """The progress on four arms that is as far along. It is never a star, nor another seat's start."""
    if board == FOUR_ARMS or progress <= START:
        return progress
    if progress >= board.last_on_track:
        return progress - board.home + FOUR_ARMS.home
    like = round(progress * FOUR_ARMS.last_on_track / board.last_on_track)
    return like + (like in FOUR_ARMS.safe_squares)


def _key(*parts: int | Ints | np.ndarray) -> Ints:
    """One number above 0 for up to seven parts, each below 128."""
    key = np.array(1)
    for part in parts:
        key = 128 * key + part
    return key
