"""How long games take: the page's seconds for each kind of step, times the steps of simulated games."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from statistics import median
from typing import NamedTuple

import numpy as np

from games.computers.levels import choose
from games.engine import dice
from games.engine.house import DEFAULT_TOKENS, PRESETS, house_rules
from games.engine.rules import RULES, Rules
from games.engine.state import opening
from games.engine.turns import choices, play

# These two are assumed, not measured.
SECONDS_TO_CHOOSE, SECONDS_TO_TAP_ROLL = 2.0, 0.7


class Step(NamedTuple):
    seat: int
    die: int
    token: int | None
    is_choice: bool


class Seconds(NamedTuple):
    """What the page takes to show a roll that is passed, and one that is played; and what a choice adds."""

    passed: float
    played: float
    choice: float


def steps_of(rules: Rules, seats: int, die_of: Callable[[int], int]) -> Iterator[Step]:
    """A game in which everyone chooses as the standard computer does."""
    state, number = opening(rules, seats, DEFAULT_TOKENS), 0
    while not state.is_over:
        die = die_of(number)
        token = choose("standard", state, die)
        yield Step(state.turn, die, token, len(choices(state, die)) > 1)
        state, number = play(state, die, token).after, number + 1


def fit(steps: Sequence[Step], waits: Sequence[float], take_back_seconds: float) -> Seconds:
    """By least squares, from a daily with Auto-roll, and its waits from each choice to the next."""
    # The first stretch, which has most of the passes, begins with no choice.
    stretches = [[0, 0, 0]]
    for step in steps:
        if step.seat == 0 and step.is_choice:
            stretches.append([0, 0, 1])
        stretches[-1][step.token is not None] += 1
    passed, played, choice = np.linalg.lstsq(np.array(stretches), np.array(waits), rcond=None)[0]
    return Seconds(passed, played, choice - take_back_seconds)


def minutes(steps: Sequence[Step], people: int, seconds: Seconds, auto_roll: bool = False) -> float:
    """With people in the first seats, and computers in the others."""
    total = sum(seconds.passed if step.token is None else seconds.played for step in steps)
    own = [step for step in steps if step.seat < people]
    total += sum(step.is_choice for step in own) * (seconds.choice + SECONDS_TO_CHOOSE)
    return (total + (0 if auto_roll else len(own) * SECONDS_TO_TAP_ROLL)) / 60


def typical_minutes(card: str, seats: int, seconds: Seconds, games: int) -> tuple[float, float]:
    """The median game against computers, and among people, with Roll tapped by hand."""
    rules = house_rules(card, seats=seats) if card in PRESETS else RULES[card]
    played = [[*steps_of(rules, seats, partial(dice.roll, game.to_bytes(32)))] for game in range(games)]
    alone, together = (median(minutes(steps, people, seconds) for steps in played) for people in (1, seats))
    return alone, together
