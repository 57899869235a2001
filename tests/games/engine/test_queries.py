import pytest

from games.engine.board import distance_left
from games.engine.safety import Threat, protection, threats
from games.engine.turns import obstacles, play
from tests.games.engine.playouts import house_position

BONUSES = {"capture_bonus": True, "home_bonus": True}


@pytest.mark.parametrize(
    ("own", "options", "expected"),
    [
        ("-1,-1", {"safe": "none"}, "off_track"),
        ("52,52", {"stacks": "blockade"}, "off_track"),
        ("8,-1", {}, "safe_square"),
        ("8,-1", {"safe": "starts"}, None),
        ("0,-1", {"safe": "none"}, None),
        ("5,5", {}, None),
        ("5,5", {"stacks": "safe"}, "safe_stack"),
        ("57,57", {"stacks": "blockade", "capture_first": True}, "blockade"),
    ],
)
def test_a_tokens_protection_is_named(own, options, expected):
    state = house_position(f"{own}/-1,-1 0 0", **options)
    assert protection(state, 0, state.tokens[0][0]) == expected


def test_each_token_that_cannot_move_has_its_obstacle():
    tokens = "-1,54,56,1/30,30,-1,-1"
    assert obstacles(house_position(f"{tokens} 0 0", stacks="blockade"), 4) == (
        "needs_entry_die",
        "overshoot",
        "home",
        "blockade",
    )
    assert obstacles(house_position(f"{tokens} 0 2"), 6) == ("third_six", "third_six", "home", "third_six")


def test_a_blockade_just_before_the_start_stops_only_a_token_that_goes_round():
    options = {"stacks": "blockade", "capture_first": True}
    assert obstacles(house_position("49,-1/25,25 0 0", **options), 4)[0] == "blockade"
    assert obstacles(house_position("49,-1/25,25 0 0 c0", **options), 4)[0] is None


@pytest.mark.parametrize(
    ("start", "options", "route", "bounced", "went_round"),
    [
        (49, {}, (50, 51, 52, 53, 54), False, False),
        (49, {"capture_first": True}, (50, 57, 0, 1, 2), False, True),
        (57, {"capture_first": True}, (0, 1, 2, 3, 4), False, False),
        (51, {"overshoot": "bounce"}, (52, 53, 54, 55, 56), False, False),
        (54, {"overshoot": "bounce"}, (55, 56, 55, 54, 53), True, False),
        (-1, {"entry": "any"}, (0,), False, False),
    ],
)
def test_a_move_gives_its_route(start, options, route, bounced, went_round):
    outcome = play(house_position(f"{start},-1/-1,-1 0 0", **options), 5, 0)
    assert (outcome.route, outcome.bounced, outcome.went_round) == (route, bounced, went_round)


@pytest.mark.parametrize(
    ("tokens", "die", "token", "why"),
    [
        ("1,-1/30,-1", 3, 0, "capture"),
        ("53,-1/30,-1", 3, 0, "home"),
        ("4,-1/36,-1", 6, 0, "six"),
        ("55,55/30,-1", 6, None, "six"),
        ("1,-1/30,-1", 2, 0, None),
        ("50,56/30,-1", 6, 0, None),
    ],
)
def test_a_move_says_why_it_earned_another_roll(tokens, die, token, why):
    assert play(house_position(f"{tokens} 0 0", **BONUSES), die, token).extra_roll == why


@pytest.mark.parametrize(
    ("text", "options", "finished", "place"),
    [
        ("55,3/-1,-1/-1,-1 0 0", {}, None, None),
        ("55,56/56,56/-1,-1 0 0 f1", {"places": True}, 0, 2),
        ("55,56/-1,-1/-1,-1/-1,-1 0 0", {"teams": True}, 0, None),
        ("56,56/-1,-1/55,56/-1,-1 0 0", {"teams": True}, 2, 1),
    ],
)
def test_a_move_says_who_finished_and_in_which_place(text, options, finished, place):
    outcome = play(house_position(text, **options), 1, 0)
    assert (outcome.finished, outcome.place) == (finished, place)


def test_a_partners_capture_opens_both_columns():
    state = house_position("1,-1/43,-1/9,-1/-1,-1 0 0", teams=True, capture_first=True)
    after = play(state, 3, 0).after
    assert [after.column_is_open(seat) for seat in range(4)] == [True, False, True, False]


def test_a_third_six_takes_back_a_partners_finishing_move():
    state = house_position("50,9/-1,-1/1,-1/-1,-1 0 0", teams=True, goal=1, third_six="takes-back")
    after = play(play(play(state, 6, 0).after, 6, 0).after, 6, None).after
    assert (after.tokens, after.turn) == (state.tokens, 1)


def test_a_rival_with_a_shut_column_threatens_tokens_beyond_it():
    assert threats(house_position("28,-1/49,-1 0 0", capture_first=True), 0, 28) == [
        Threat(1, -1, 2),
        Threat(1, 49, 5),
    ]
    assert threats(house_position("28,-1/49,-1 0 0 c1", capture_first=True), 0, 28) == [Threat(1, -1, 2)]


def test_partners_and_seats_that_have_finished_are_no_threat():
    state = house_position("30,-1/56,-1/1,-1/40,55 0 0", teams=True, goal=1)
    assert threats(state, 0, 30) == [Threat(3, 40, 3)]


def test_a_token_before_its_start_has_the_whole_way_to_go():
    assert distance_left((57,)) == distance_left((0,)) + 1
