import json
from pathlib import Path

import pytest

from games.engine import dice
from games.engine.rules import RULES
from games.engine.state import State
from games.engine.turns import movable, play

WORKED = json.loads(Path(__file__).with_name("rule-cases.json").read_text())


@pytest.mark.parametrize(
    ("rules", "case"),
    [
        pytest.param(RULES[rules], case, id=f"{rules}: {case['name']}")
        for case in WORKED["cases"]
        for rules in case["rules"]
    ],
)
def test_a_worked_position_has_its_published_result(rules, case):
    state = State(rules, tuple(map(tuple, case["tokens"])))
    for roll in case["rolls"]:
        assert list(movable(state, roll["die"])) == roll["movable"]
        state = play(state, roll["die"], roll["token"]).after
    assert {
        "tokens": [list(seat) for seat in state.tokens],
        "turn": state.turn if state.winner is None else None,
        "winner": state.winner,
    } == case["then"]


def test_the_worked_seed_gives_its_commitment_and_rolls():
    seed = bytes.fromhex(WORKED["dice"]["seed"])
    assert dice.commitment(seed) == WORKED["dice"]["commitment"]
    assert [dice.roll(seed, number) for number in range(40)] == WORKED["dice"]["first_rolls"]
