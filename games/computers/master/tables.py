"""The engine's answers for one token, as tables for `fast_rules`."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from games.computers.master.positions import Ints, Positions, bits, side
from games.engine.board import YARD
from games.engine.routes import route_from
from games.engine.rules import Rules
from games.engine.state import State

NOWHERE = -9

_WORD_BITS = 63


@dataclass(frozen=True, slots=True)
class Tables:
    """A set of progresses has a bit for each, in one word on four arms and in two on six.

    The yard's progress, -1, indexes the last entry.
    """

    landing: Ints  # [row, progress]
    captures: Ints  # [seat, progress, other]: the progress at which a token of `other` is captured
    route_bits: Ints  # [word, row, progress]
    exposed_landing_bit: Ints  # [word, row, progress]
    same_square_bit: Ints  # [word, seat, progress, other]: that square, in the progresses of `other`


def row_for(positions: Positions, dice: Ints) -> Ints:
    """The die, and 7 more where the moving seat's column is shut."""
    if not positions.rules.capture_first:
        return dice
    return dice + 7 * ((positions.captured & side(positions.rules, positions.turn)) == 0)


@lru_cache(maxsize=256)
def tables_for(rules: Rules, seats: int) -> Tables:
    board = rules.board
    spots = (*range(board.before_start + 1), YARD)
    routes = [
        [route_from(rules, progress, die, column_open) for progress in spots]
        for column_open in (True, False)
        for die in range(7)
    ]
    landing = np.array([[route[-1] if route else NOWHERE for route in row] for row in routes], np.int8)
    corners, are_rivals = board.corners[seats], State(rules, ((),) * seats).are_rivals
    same_square = np.full((seats, len(spots), seats), NOWHERE, np.int8)
    for seat, progress, other in np.ndindex(seats, board.before_start + 1, seats):
        if (at := board.square(corners[seat], progress)) is not None and are_rivals(seat, other):
            same_square[seat, progress, other] = board.progress_at(corners[other], at)
    exposed = np.array([board.is_exposed(progress, rules.safe_squares) for progress in spots])
    words = range(board.before_start // _WORD_BITS + 1)
    return Tables(
        landing=landing,
        captures=np.where(exposed[:, None], same_square, NOWHERE),
        route_bits=np.array([[[_word(route, word) for route in row] for row in routes] for word in words]),
        exposed_landing_bit=_one_bit(np.where(exposed[landing], landing, NOWHERE), words),
        same_square_bit=_one_bit(same_square, words),
    )


def _word(progresses: Iterable[int], word: int) -> int:
    return bits(progress % _WORD_BITS for progress in progresses if progress // _WORD_BITS == word)


def _one_bit(progresses: Ints, words: range) -> Ints:
    word, bit = np.divmod(progresses.astype(np.int64), _WORD_BITS)
    return np.array([(word == each) << bit for each in words])
