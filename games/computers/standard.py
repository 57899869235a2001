"""The standard computer: it scores the position after each move, and looks no further.

A daily is replayed against the version that it was published with, so a released version never
changes. Scores are whole numbers, which come out the same on every Python and processor.
"""

from dataclasses import dataclass

from games.computers.threats import chasers, is_blockade
from games.engine.board import HOME, LAST_ON_TRACK, YARD
from games.engine.state import State
from games.engine.turns import choices, play


@dataclass(frozen=True, slots=True)
class Taste:
    """What a version cares for. Worths are in squares, and risks in hundredths of a token's worth."""

    out_of_yard: int
    in_column: int
    near_risk: int
    far_risk: int


VERSION = 1
TASTES = {1: Taste(out_of_yard=25, in_column=2, near_risk=17, far_risk=3)}


def choose(state: State, die: int, version: int = VERSION) -> int | None:
    taste = TASTES[version]
    options = choices(state, die)
    if len(options) < 2:
        return options[0] if options else None
    mine = state.tokens[state.turn]
    return max(
        options, key=lambda token: (_score(play(state, die, token).after, state.turn, taste), mine[token])
    )


def _score(state: State, seat: int, taste: Taste) -> int:
    own = sum(_worth(at, taste) * (100 - _risk(state, seat, at, taste)) for at in state.tokens[seat])
    rivals = sum(_worth(at, taste) for other, row in enumerate(state.tokens) if other != seat for at in row)
    return own - 100 * rivals


def _worth(progress: int, taste: Taste) -> int:
    if progress == YARD:
        return 0
    if progress <= LAST_ON_TRACK:
        return taste.out_of_yard + progress
    # Pips spent inside the column buy no safety, so only the last step counts for anything.
    return taste.out_of_yard + LAST_ON_TRACK + taste.in_column + (2 if progress == HOME else 0)


def _risk(state: State, seat: int, progress: int, taste: Taste) -> int:
    if is_blockade(state, seat, progress):
        return 0
    return sum(
        taste.near_risk if pips <= 6 else taste.far_risk
        for _, pips in chasers(state, seat, progress)
        if pips <= 12
    )
