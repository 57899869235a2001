"""What each row of a pair table is made of, under given rules.

A row is the sum of one vector of its own and one for each of its groups, such as "a rival four squares
behind an exposed token". Groups are defined by what the rules make of a square, so what is learned under
one set of rules carries over to another. Version 2's weights name these keys, so they never change.
"""

import numpy as np

from games.computers.master.network import SPOTS
from games.computers.master.positions import Ints
from games.engine.board import (
    BEFORE_START,
    LAST_ON_TRACK,
    SQUARES_A_CORNER,
    TRACK_SQUARES,
    YARD,
    is_exposed,
    is_on_track,
)
from games.engine.rules import Rules

GROUPS = 4

# One die, two dice, and half of the track.
_DISTANCES = (1, 7, 13, 26)
_PARTNER = 4


def pair_keys(rules: Rules, seats: int) -> tuple[Ints, Ints]:
    """A key for each row of the pair table, and the keys of its groups as [row, GROUPS]."""
    count = SPOTS * (2 if rules.capture_first else 1)
    turns, own, other = np.meshgrid(
        (0, 2) if seats == 2 else range(4), range(count), range(count), indexing="ij", sparse=True
    )
    progress, shut = np.arange(count) % SPOTS + YARD, np.arange(count) >= SPOTS
    exposed = np.array([is_exposed(at, rules.safe_squares) for at in progress.tolist()])
    in_yard = progress == YARD
    # A token in its yard counts as standing on its start square.
    placed = in_yard | [is_on_track(at) for at in progress.tolist()]
    from_start = np.where(progress == BEFORE_START, -1, progress.clip(0))

    relation = np.where(rules.teams & (turns == 2), _PARTNER, turns)
    rival = (relation != 0) & (relation != _PARTNER)
    itself = (turns == 0) & (own == other)
    both_placed = placed[own] & placed[other] & ~itself
    ahead = (from_start[own] - from_start[other] - SQUARES_A_CORNER * turns) % TRACK_SQUARES
    behind = -ahead % TRACK_SQUARES

    def reach(chaser: Ints, chased: Ints, distance: Ints) -> Ints:
        """0 if the chaser turns into its column first, and otherwise how far it has to go, from 1 to 5."""
        gets_there = shut[chaser] | (from_start[chaser] + distance <= LAST_ON_TRACK)
        return (1 + np.digitize(distance, _DISTANCES)) * (both_placed & gets_there & ~in_yard[chased])

    threat, chase = reach(other, own, ahead), reach(own, other, behind)
    within_reach = np.where(ahead < behind, threat, chase) > 0
    standing = exposed + 2 * in_yard
    gap = _key(1, rival + 2 * (relation == _PARTNER), ahead, within_reach, standing[own], standing[other])
    groups = [
        _key(0, itself, relation, other),
        gap * both_placed,
        _key(2, rival, own, exposed[own], threat) * (threat > 0),
        _key(3, rival, other, exposed[other], chase) * (chase > 0),
    ]
    rows = _key(seats == 2, relation, own % SPOTS, other % SPOTS, exposed[own], exposed[other])
    return rows.ravel(), np.stack(np.broadcast_arrays(*groups), -1).reshape(-1, GROUPS)


def _key(*parts: int | Ints | np.ndarray) -> Ints:
    """One number above 0 for up to seven parts, each below 128."""
    key = np.array(1)
    for part in parts:
        key = 128 * key + part
    return key
