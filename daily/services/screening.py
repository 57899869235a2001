"""Finding dice that make a good day: neither too hard nor too easy. No database is involved."""

import random
import secrets
from collections.abc import Callable, Iterator
from functools import cache, partial

from games.computers.levels import choose
from games.engine import dice
from games.engine.rules import CLASSIC
from games.engine.state import opening
from games.engine.turns import choices, play

FIELD = 40
# After each round of games, 30% to 70% of those so far must be wins. Most bad seeds fall in the first.
ROUND = 10
FEWEST_WINS, MOST_WINS = 30, 70
# The share of their real choices that the field's players make at random; the rest are the standard's.
CARELESSNESS = (0.1, 0.3, 0.5, 0.7, 0.9)


def fair_seed(level_version: int) -> bytes:
    while True:
        seed = secrets.token_bytes(dice.SEED_BYTES)
        if is_fair(seed, level_version):
            return seed


def is_fair(seed: bytes, level_version: int) -> bool:
    """The same seed always gets the same verdict."""
    wins = 0
    for played, won in enumerate(field(seed, level_version, FIELD, random.Random(seed)), 1):
        wins += won
        if played % ROUND == 0 and not FEWEST_WINS <= 100 * wins / played <= MOST_WINS:
            return False
    return True


def field(seed: bytes, level_version: int, size: int, randomness: random.Random) -> Iterator[bool]:
    """Whether each of `size` simulated players beats Goldie with these dice."""
    die_of = cache(partial(dice.roll, seed))
    for player in range(size):
        yield _wins(die_of, level_version, CARELESSNESS[player % len(CARELESSNESS)], randomness)


def _wins(die_of: Callable[[int], int], version: int, carelessness: float, randomness: random.Random) -> bool:
    state, number = opening(CLASSIC, 2, 4), 0
    while state.winner is None:
        die = die_of(number)
        if state.turn == 0 and randomness.random() < carelessness:
            token = randomness.choice(choices(state, die) or (None,))
        else:
            token = choose("standard", state, die, version)
        state, number = play(state, die, token).after, number + 1
    return state.winner == 0
