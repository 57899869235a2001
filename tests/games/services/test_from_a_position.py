import json
from dataclasses import replace

import pytest

from games.engine import record, verify
from games.engine.house import house_rules
from games.engine.record import BadRecord
from games.engine.rules import CLASSIC, DUEL, FACES
from games.engine.state import from_text
from games.presentation.replay import Replay
from games.services import actions, audit, setups, starting
from games.services.loading import load
from games.services.setups import Computer, Person
from games.viewing import view_of
from tests.games.engine.playouts import read_back
from tests.games.playing import move, play_to_the_end, take_turn, undo

POSITIONS = [
    (CLASSIC, "44,50/47,53 0 0"),
    (CLASSIC, "44,56/47,53/50,56 2 1"),
    (DUEL, "56,56,44,44/56,56,50,47 0 2"),
    (house_rules("hunter", seats=2, tokens=2), "44,56/47,53 1 0 c01"),
    (house_rules("family", seats=3, tokens=2), "44,56/56,56/50,53 2 0 f1"),
]


def setup_from(user, rules, text, die=None):
    state = from_text(rules, text)
    setup = setups.custom(user, rules, len(state.tokens), len(state.tokens[0]))
    return replace(setup, start=state, first_die=die)


@pytest.mark.parametrize(("rules", "text"), POSITIONS)
def test_a_game_from_a_position_has_a_record_that_verifies_and_a_replay_that_starts_there(owner, rules, text):
    loaded = play_to_the_end(starting.start(setup_from(owner, rules, text, 3)).game.id)
    data = record.to_json(loaded.record())
    assert (data["format"], data["start"], data["steps"][0]["die"]) == (3, text, 3)
    read = verify.read(json.dumps(data).encode())
    verify.check(read)
    assert read.seed
    assert read.opening == from_text(rules, text)
    assert audit.fault(loaded) == ""
    replay = Replay(view_of(loaded, owner), list(loaded.steps()))
    spots = replay.scene.board.spots(read.opening)
    assert json.loads(replay.script())["start"]["places"] == json.loads(json.dumps(spots))


def test_the_chosen_die_waits_for_a_choice_and_undo_goes_back_to_it(owner):
    for die in FACES:
        begun = starting.start(setup_from(owner, CLASSIC, "4,20/31,9 0 0", die))
        assert load(begun.game.id).game.die == die
        move(begun, 1)
        back = undo(take_turn(begun.game.id))
        assert (back.state, back.game.die, back.game.undo_to) == (begun.state, die, None)
        assert audit.fault(move(back, 0)) == ""


def test_a_chosen_die_that_nobody_can_play_is_rolled_and_passed(owner):
    begun = starting.start(setup_from(owner, CLASSIC, "-1,-1/30,9 0 0", 2))
    assert begun.game.die is None
    assert [(step.die, step.token) for step in take_turn(begun.game.id).steps()] == [(2, None)]


def test_a_form_sent_twice_makes_one_game_and_another_die_makes_another(owner):
    setup = replace(setup_from(owner, CLASSIC, "4,20/31,9 1 0", 2), seats=[Computer(), Person(owner)])
    first = starting.start_once(owner, setup).game.id
    assert starting.start_once(owner, setup).game.id == first
    assert starting.start_once(owner, replace(setup, first_die=3)).game.id != first


def test_a_game_from_the_opening_keeps_its_released_format(owner, table):
    data = record.to_json(actions.resign(table.game.id, owner).record())
    assert (data["format"], "start" in data) == (1, False)


@pytest.mark.parametrize(
    ("start", "fault"),
    [
        (None, "start: A position is written like this"),
        ("4,20/30,9 0 0", "start: In tokens, seats 0 and 1 share square 4"),
        ("4,5/9,9/9,9 0 0", "start must have 2 seats with 2 tokens each"),
        ("56,56/9,9 1 0", "seat 0 has already won"),
    ],
)
def test_verify_refuses_a_start_that_no_game_can_be_in(start, fault):
    data = record.to_json(record.Record(CLASSIC, ("blue", "gold"), 2, ())) | {"format": 3, "start": start}
    with pytest.raises(BadRecord, match=fault):
        read_back(data)
