import json
from pathlib import Path

import pytest

from games.engine import dice
from games.engine.house import house_rules
from games.engine.state import State
from games.engine.turns import movable, play

WORKED = json.loads(Path(__file__).with_name("house-cases.json").read_text())


@pytest.mark.parametrize("case", WORKED["cases"], ids=lambda case: case["name"])
def test_a_worked_position_has_its_published_result(case):
    tokens = tuple(map(tuple, case["tokens"]))
    state = State(house_rules(house=case["house"], seats=len(tokens), tokens=len(tokens[0])), tokens)
    for roll in case["rolls"]:
        assert list(movable(state, roll["die"])) == roll["movable"]
        state = play(state, roll["die"], roll["token"]).after
    assert {
        "tokens": [list(seat) for seat in state.tokens],
        "turn": None if state.is_over else state.turn,
        "places": list(state.places),
    } == case["then"]


def test_the_worked_seed_gives_each_seat_its_own_rolls():
    seed = bytes.fromhex(WORKED["dice"]["seed"])
    rolls = [[dice.seat_roll(seed, seat, number) for number in range(12)] for seat in range(4)]
    assert rolls == WORKED["dice"]["first_rolls_by_seat"]
