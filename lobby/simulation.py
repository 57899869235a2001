"""How many real choices a game has, found by playing it. It needs no Django."""

import random

from games.computers.levels import choose_move
from games.engine.plans import is_real_choice
from games.engine.rules import FACES, Rules
from games.engine.state import opening
from games.engine.turns import play, roll

GAMES = 16
# No rules make a game nearly this long, but nothing in them forbids it.
MOST_STEPS = 20_000


def choices_each(rules: Rules, seats: int, tokens: int) -> int:
    """A seat's mean, to the nearest five, in games between standard computers. It is always the same."""
    dice, total = random.Random(0), 0
    for _game in range(GAMES):
        state = opening(rules, seats, tokens)
        for _step in range(MOST_STEPS):
            if not state.roll:
                faces = tuple(FACES[int(dice.random() * len(FACES))] for _die in range(rules.dice))
                state = roll(state, faces)
            total += is_real_choice(state)
            state = play(state, *choose_move("standard", state)).after
            if state.is_over:
                break
    return max(5, 5 * round(total / GAMES / seats / 5))
