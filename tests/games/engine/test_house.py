from dataclasses import replace

import pytest

from games.engine import verify
from games.engine.house import OPTIONS, BadOption, house_rules, to_options
from games.engine.record import to_json
from games.engine.rules import CLASSIC, DUEL
from games.engine.state import opening
from tests.games.engine.playouts import playout, read_back, record_of

BONUSES = {"capture_bonus": True, "home_bonus": True}


def changed(rules):
    return {name: value for name, value in to_options(rules).items() if value != OPTIONS[name][0]}


@pytest.mark.parametrize(
    ("preset", "options"),
    [
        (None, {}),
        ("family", BONUSES | {"stacks": "safe", "places": True}),
        ("blitz", BONUSES | {"entry": "any", "head_start": 4, "goal": 2}),
        ("teams", BONUSES | {"stacks": "safe", "teams": True}),
        ("hunter", BONUSES | {"stacks": "safe", "capture_first": True}),
        ("nordic", {"entry": "one-or-six", "safe": "none", "overshoot": "bounce"}),
        ("two-dice", {"dice": 2, "captor": "goes-home", "safe": "none"}),
        ("three-tries", {"tries": 3, "must_capture": True, "head_start": 1, "safe": "none"}),
        ("party", BONUSES | {"entry": "any", "head_start": 3, "goal": 1, "stacks": "safe"}),
    ],
)
def test_a_preset_changes_just_its_published_options(preset, options):
    assert changed(house_rules(preset, seats=4)) == options


def test_classic_and_the_duel_are_sets_of_the_sixteen_options():
    assert len(to_options(CLASSIC)) == 16
    assert changed(CLASSIC) == {}
    assert changed(DUEL) == {"stacks": "blockade", "third_six": "takes-back"}


def test_options_are_laid_over_a_preset():
    assert changed(house_rules("nordic", {"safe": "starts", "entry": "six"}, seats=2)) == {
        "safe": "starts",
        "overshoot": "bounce",
    }


def test_a_presets_head_start_shrinks_to_fit_fewer_tokens():
    assert opening(house_rules("blitz", seats=2, tokens=3), 2, 3).tokens == ((0, 0, 0), (0, 0, 0))


def test_party_has_three_tokens_unless_it_is_told_otherwise():
    assert [house_rules(" Party", seats=6, tokens=each).token_counts for each in (None, 4)] == [(3,), (4,)]


def test_one_set_of_rules_cannot_be_for_both_boards():
    with pytest.raises(ValueError, match="No board"):
        replace(CLASSIC, seat_counts=(4, 5))


def test_the_lowest_numbered_tokens_have_the_head_start():
    assert opening(house_rules(house={"head_start": 1}, seats=2, tokens=2), 2, 2).tokens == ((0, -1), (0, -1))


def test_letter_case_and_spaces_make_no_difference():
    assert house_rules(" Blitz", {"Safe ": " NONE"}, seats=2) == house_rules(
        "blitz", {"safe": "none"}, seats=2
    )


@pytest.mark.parametrize(
    ("arguments", "option", "reason"),
    [
        ({"preset": "chess"}, "preset", "bad_value"),
        ({"preset": ["blitz"]}, "preset", "bad_value"),
        ({"house": ["teams"]}, "house", "bad_value"),
        ({"house": {"flying": True}}, "flying", "unknown_option"),
        ({"house": {"entry": "five"}}, "entry", "bad_value"),
        ({"house": {"places": 1}}, "places", "bad_value"),
        ({"house": {"goal": True}}, "goal", "bad_value"),
        ({"house": {"goal": 0}}, "goal", "bad_value"),
        ({"house": {"goal": None}}, "goal", "bad_value"),
        ({"house": {"goal": 3}, "tokens": 2}, "goal", "above_tokens"),
        ({"preset": "blitz", "house": {"head_start": 4}, "tokens": 3}, "head_start", "above_tokens"),
        ({"preset": "teams"}, "teams", "needs_four_seats"),
        ({"tokens": 1}, "tokens", "bad_value"),
        ({"seats": 7}, "seats", "bad_value"),
        ({"preset": "teams", "seats": 6}, "teams", "needs_four_seats"),
        ({"preset": "party", "house": {"goal": 4}}, "goal", "above_tokens"),
        ({"house": {"dice": 3}}, "dice", "bad_value"),
        ({"house": {"dice": True}}, "dice", "bad_value"),
        ({"house": {"tries": 2}}, "tries", "bad_value"),
        ({"house": {"must_capture": 1}}, "must_capture", "bad_value"),
        ({"house": {"captor": "flies"}}, "captor", "bad_value"),
    ],
)
def test_a_bad_choice_is_named(arguments, option, reason):
    with pytest.raises(BadOption, match=option) as raised:
        house_rules(**{"seats": 3} | arguments)
    assert (raised.value.option, raised.value.reason) == (option, reason)


def test_changed_classic_rules_are_recorded_as_house_rules_and_still_verify():
    seed = bytes(32)
    data = to_json(record_of(playout(replace(CLASSIC, stacks="blockade"), 2, 2, seed), seed))
    assert (data["rules"], data["house"]["stacks"], data["house"]["goal"]) == ("house", "blockade", 2)
    verify.check(read_back(data))
