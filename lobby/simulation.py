"""How many real choices a game has, found by playing it. It needs no Django."""

import random

from games.computers import standard
from games.engine.rules import FACES, Rules
from games.engine.state import opening
from games.engine.turns import choices, play

GAMES = 16
# No rules make a game nearly this long, but nothing in them forbids it.
MOST_STEPS = 3000


def choices_each(rules: Rules, seats: int, tokens: int) -> int:
    """A seat's mean, to the nearest five, in games between standard computers. It is always the same."""
    dice, total = random.Random(0), 0
    for _game in range(GAMES):
        state = opening(rules, seats, tokens)
        for _step in range(MOST_STEPS):
            die = FACES[int(dice.random() * len(FACES))]
            options = choices(state, die)
            is_real = len(options) > 1
            token = standard.choose(state, die, standard.VERSION) if is_real else next(iter(options), None)
            total, state = total + is_real, play(state, die, token).after
            if state.is_over:
                break
    return max(5, 5 * round(total / GAMES / seats / 5))
