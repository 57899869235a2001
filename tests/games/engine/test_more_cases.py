import json
from pathlib import Path

import pytest

from games.engine.house import house_rules
from games.engine.state import State
from games.engine.turns import moves, play, roll

CASES = json.loads(Path(__file__).with_name("more-cases.json").read_text())["cases"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_worked_position_has_its_published_result(case):
    tokens = tuple(map(tuple, case["tokens"]))
    state = State(house_rules(house=case["house"], seats=len(tokens), tokens=len(tokens[0])), tokens)
    for rolled in case["rolls"]:
        assert state.turn == 0
        state = roll(state, tuple(rolled["dice"]))
        assert sorted(map(list, moves(state))) == rolled["offered"]
        for move in rolled["moves"]:
            state = play(state, *move).after
        for die in state.dice_left:
            state = play(state, die, None).after
    assert {
        "tokens": [list(seat) for seat in state.tokens],
        "turn": None if state.is_over else state.turn,
    } == case["then"]
