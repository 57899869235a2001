"""The easy computer plays as a beginner does: it captures and enters whenever it can, whatever the risk."""

import zlib

from games.computers import standard
from games.engine.board import YARD
from games.engine.state import State, to_text
from games.engine.turns import choices, play

VERSION = 1

# Of a hundred other moves, how many are the standard computer's.
_CAREFUL = 50


def choose(state: State, die: int) -> int | None:
    """For a die that leaves a real choice."""
    options = choices(state, die)
    outcomes = [play(state, die, token) for token in options]
    obvious = [
        *(outcome.token for outcome in outcomes if outcome.finished is not None),
        *(outcome.token for outcome in outcomes if outcome.captured),
        *(token for token in options if state.tokens[state.moving][token] == YARD),
    ]
    if obvious:
        return obvious[0]
    # A checksum in place of a random number: Undo must bring the same reply.
    pick, percent = divmod(zlib.crc32(f"{to_text(state)} {die}".encode()), 100)
    return standard.choose(state, die, version=1) if percent < _CAREFUL else options[pick % len(options)]
