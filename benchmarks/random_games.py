"""A program that prints the processor seconds of a step in random games. Arguments: rules and seats.

It uses only documented names, so that it also runs on the source of an earlier release.
"""

import random
import sys
import time

from games.engine.house import house_rules
from games.engine.rules import CLASSIC
from games.engine.state import opening
from games.engine.turns import choices, play

LEAST_STEPS = 12_000


def seconds_a_step(kind: str, seats: int) -> float:
    rules = CLASSIC if kind == "classic" else house_rules(seats=seats)
    chance, steps, began = random.Random(1), 0, time.process_time()
    while steps < LEAST_STEPS:
        state = opening(rules, seats, 4)
        while not state.is_over:
            die = chance.randint(1, 6)
            tokens = choices(state, die)
            state = play(state, die, chance.choice(tokens) if tokens else None).after
            steps += 1
    return (time.process_time() - began) / steps


if __name__ == "__main__":
    print(seconds_a_step(sys.argv[1], int(sys.argv[2])))
