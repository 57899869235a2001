"""Whole games between random movers."""

import random

from games.engine import dice
from games.engine.record import Record, RecordStep
from games.engine.rules import RULES
from games.engine.state import opening
from games.engine.turns import movable, play

SIZES = [
    (rules, seats, tokens)
    for rules in RULES.values()
    for seats in rules.seat_counts
    for tokens in rules.token_counts
]


def playout(rules, seats, tokens, seed, mover=0):
    rng = random.Random(mover)
    state = opening(rules, seats, tokens)
    outcomes = []
    while state.winner is None:
        assert len(outcomes) < 10_000, "the game does not end"
        die = dice.roll(seed, len(outcomes))
        outcomes.append(play(state, die, rng.choice(movable(state, die) or [None])))
        state = outcomes[-1].after
    return outcomes


def record_of(outcomes, seed):
    end = outcomes[-1].after
    return Record(
        end.rules,
        ("blue", "red", "gold", "green")[: len(end.tokens)],
        len(end.tokens[0]),
        tuple(RecordStep(outcome.seat, outcome.die, outcome.token) for outcome in outcomes),
        end.winner,
        "home",
        dice.commitment(seed),
        seed.hex(),
    )
