"""Whole games between random movers."""

import json
import random
from collections import Counter

from games.engine import dice, verify
from games.engine.house import BASIC_OPTIONS, OPTIONS, house_rules, usual_tokens
from games.engine.record import Record, RecordStep
from games.engine.rules import RULES
from games.engine.state import from_text, opening
from games.engine.turns import Move, moves, play, roll

SIZES = [
    (rules, seats, tokens)
    for rules in RULES.values()
    for seats in rules.seat_counts
    for tokens in rules.token_counts
]


def random_house(number):
    """(rules, seats, tokens) with every basic option drawn at random. It is the same for the same number."""
    rng = random.Random(number)
    seats, tokens = rng.choice([2, 3, 4, 4]), rng.choice([2, 3, 4])
    options = {name: rng.choice(values) for name, values in BASIC_OPTIONS.items()}
    options |= {"head_start": rng.randint(0, tokens), "goal": rng.randint(1, tokens)}
    options["teams"] &= seats == 4
    return house_rules(house=options, seats=seats, tokens=tokens), seats, tokens


def random_extended(number):
    """The same with all sixteen options, and two to six seats."""
    rng = random.Random(number)
    seats, tokens = [2, 3, 4, 4, 5, 6][number % 6], rng.choice([2, 3, 4])
    options = {name: rng.choice(values) for name, values in OPTIONS.items()}
    options |= {"head_start": rng.randint(0, tokens), "goal": rng.randint(1, tokens)}
    options["teams"] &= seats == 4
    return house_rules(house=options, seats=seats, tokens=tokens), seats, tokens


def preset_size(preset, seats):
    return house_rules(preset, seats=seats), seats, usual_tokens(preset)


# Digests of the computers' moves depend on the order of these.
HOUSE_SIZES = [
    *(preset_size(preset, 4) for preset in ("family", "blitz", "teams", "hunter", "nordic")),
    *map(random_house, range(40)),
]
EXTENDED_SIZES = [
    *(preset_size(*each) for each in [("two-dice", 2), ("three-tries", 2), ("party", 6)]),
    *map(random_extended, range(36)),
]


def playout(rules, seats, tokens, seed, mover=0):
    rng = random.Random(mover)
    state = opening(rules, seats, tokens)
    outcomes, rolls = [], Counter()
    while state.winner is None:
        assert len(outcomes) < 10_000, "the game does not end"
        if not state.roll:
            rolled = dice.next_roll(
                rules, seed, state.turn, steps=len(outcomes), seat_steps=rolls[state.turn]
            )
            state = roll(state, rolled)
        rolls[state.turn] += 1
        outcomes.append(play(state, *rng.choice(moves(state) or [Move(state.dice_left[0], None)])))
        state = outcomes[-1].after
    return outcomes


def record_of(outcomes, seed):
    end = outcomes[-1].after
    return Record(
        end.rules,
        ("blue", "red", "gold", "green", "violet", "orange")[: len(end.tokens)],
        len(end.tokens[0]),
        tuple(RecordStep(outcome.seat, outcome.die, outcome.token) for outcome in outcomes),
        end.winner,
        "home",
        dice.commitment(seed),
        seed.hex(),
    )


def house_position(text, **options):
    """A position under these house options, with as many seats and tokens as the text has."""
    seats = text.split()[0].split("/")
    return from_text(house_rules(house=options, seats=len(seats), tokens=len(seats[0].split(","))), text)


def read_back(data):
    """The record in this JSON, as someone who has it in a file would read it."""
    return verify.read(json.dumps(data).encode())
