"""The easy computer: a beginner, who loves a capture and a 6, and never looks behind."""

import zlib

from games.computers import standard
from games.engine.board import YARD
from games.engine.state import State, to_text
from games.engine.turns import choices, play

VERSION = 1

# Of a hundred quiet moves, how many get a proper look at the board.
_CAREFUL = 50


def choose(state: State, die: int) -> int | None:
    options = choices(state, die)
    if len(options) < 2:
        return options[0] if options else None
    for token in options:
        if play(state, die, token).captured:
            return token
    for token in options:
        if state.tokens[state.turn][token] == YARD:
            return token
    # A checksum in place of a random number: Undo must bring the same reply.
    whim, care = divmod(zlib.crc32(f"{to_text(state)} {die}".encode()), 100)
    return standard.choose(state, die, version=1) if care < _CAREFUL else options[whim % len(options)]
