"""The easy computer plays as a beginner does: it captures and enters whenever it can, whatever the risk."""

import zlib
from dataclasses import replace

from games.computers import standard
from games.engine.board import YARD
from games.engine.state import State, to_text
from games.engine.turns import Move, next_steps, play

VERSION = 1

# Of a hundred other moves, how many are the standard computer's.
_CAREFUL = 50


def choose(state: State) -> Move:
    """For a roll that leaves two or more moves."""
    options = next_steps(state)
    outcomes = {move: play(state, *move) for move in options}
    own = state.tokens[state.moving]
    obvious = [
        *(move for move in options if outcomes[move].finished is not None),
        *(move for move in options if outcomes[move].captured),
        *(move for move in options if move.token is not None and own[move.token] == YARD),
    ]
    if obvious:
        return obvious[0]
    # A checksum in place of a random number: Undo must bring the same reply.
    seen = [to_text(replace(state, try_number=1, roll=None)), *map(str, state.dice_left)]
    pick, percent = divmod(zlib.crc32(" ".join(seen).encode()), 100)
    return standard.choose(state, version=1) if percent < _CAREFUL else options[pick % len(options)]
