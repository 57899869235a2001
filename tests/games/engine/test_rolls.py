"""Two dice, three tries, compulsory captures and the captor, where the worked cases do not say."""

import pytest

from games.engine.plans import is_real_choice, only_plan, plans
from games.engine.rules import CLASSIC
from games.engine.state import from_text, to_text
from games.engine.turns import IllegalMove, movable, moves, obstacles, play, roll, with_die, without_die
from tests.games.engine.playouts import house_position


def rolled(text, *dice, **options):
    return roll(house_position(text, dice=len(dice), **options), dice)


def steps(state, *taken):
    outcomes = []
    for step in taken:
        outcomes.append(play(state, *step))
        state = outcomes[-1].after
    return outcomes


def test_a_positions_text_holds_the_roll_the_dice_left_the_bonus_and_the_try():
    state = rolled("1,9/30,-1 0 0", 2, 3, capture_bonus=True, tries=3)
    first, second = steps(state, (3, 0), (2, 1))
    assert [to_text(each) for each in (state, first.after, second.after)] == [
        "1,9/30,-1 0 0 r23 d23",
        "4,9/-1,-1 0 0 c0 r23 d2 mc",
        "4,11/-1,-1 0 0 c0 t2",
    ]
    assert [(step.starts_roll, step.ends_roll, step.extra_roll) for step in (first, second)] == [
        (True, False, None),
        (False, True, "capture"),
    ]


def test_one_die_gives_the_same_outcome_whether_or_not_the_position_holds_it():
    state = from_text(CLASSIC, "4,-1/28,9 0 0")
    assert play(with_die(state, 6), 6, 1) == play(state, 6, 1)
    assert without_die(with_die(state, 6)) == state


def test_the_moves_are_in_the_order_rolled_and_a_doubles_are_listed_once():
    assert moves(rolled("1,-1/-1,-1 0 0", 6, 2)) == ((6, 0), (6, 1), (2, 0))
    assert moves(rolled("1,-1/-1,-1 0 0", 2, 2)) == ((2, 0),)


@pytest.mark.parametrize(
    ("dice", "step", "fault"),
    [
        ((3, 6), (3, None), "the 6 can be played, so the 3 cannot be passed"),
        ((3, 4), (4, None), "the 3 was rolled first"),
        ((3, 6), (5, 0), "no 5 is left"),
        ((3, 6), (3, 0), "token 0 cannot move with a 3"),
    ],
)
def test_an_illegal_step_has_its_fault_named(dice, step, fault):
    with pytest.raises(IllegalMove, match=fault):
        play(rolled("-1,-1/-1,-1 0 0", *dice), *step)


def test_a_roll_needs_all_its_dice_and_the_last_one_settled():
    state = house_position("1,-1/-1,-1 0 0", dice=2)
    for attempt, fault in [
        (lambda: play(state, 3, 0), "is 2, not 1"),
        (lambda: roll(state, (3, 7)), "no 7"),
        (lambda: roll(roll(state, (1, 2)), (3, 4)), "not settled"),
    ]:
        with pytest.raises(IllegalMove, match=fault):
            attempt()
    assert movable(roll(state, (1, 2)), 3) == ()


def test_a_move_that_does_not_capture_is_told_why_it_is_not_legal():
    state = rolled("1,20,-1/30,-1,-1 0 0", 5, 3, must_capture=True)
    assert obstacles(state, 5) == ("must_capture", "must_capture", "needs_entry_die")
    assert obstacles(state, 3) == (None, "must_capture", "needs_entry_die")
    with pytest.raises(IllegalMove, match="a capture is due"):
        play(state, 5, 0)


def test_a_capture_behind_a_blockade_forces_nothing():
    state = rolled("1,20,-1/28,28,30 0 0", 3, must_capture=True, stacks="blockade")
    assert moves(state) == ((3, 1),)


def test_a_captor_is_seen_to_land_and_then_to_go_home():
    options = {"captor": "goes-home", "home_bonus": True, "capture_first": True}
    outcome = play(rolled("1,-1/30,-1 0 0", 3, **options), 3, 0)
    assert (outcome.route, outcome.captor_went_home, outcome.end) == ((2, 3, 4), True, 56)
    assert (outcome.extra_roll, outcome.bounced, outcome.after.column_is_open(0)) == ("home", False, True)


def test_two_dice_that_are_both_passed_are_one_try():
    outcomes = steps(rolled("-1,-1/-1,-1 0 0 t2", 1, 2, tries=3), (1, None), (2, None))
    assert [(step.after.try_number, step.extra_roll) for step in outcomes] == [(2, None), (3, "try")]


def test_a_roll_that_moved_earns_no_try_though_its_last_die_is_passed():
    assert steps(rolled("55,-1/-1,-1 0 0", 1, 2, tries=3), (1, 0), (2, None))[-1].after.turn == 1


def test_a_finished_partner_gets_tries_only_while_the_other_has_no_token_out():
    texts = ["56,56/-1,-1/-1,-1/-1,-1 0 0", "56,56/-1,-1/55,-1/-1,-1 0 0"]
    assert [play(rolled(text, 3, tries=3, teams=True), 3, None).after.turn for text in texts] == [0, 1]


@pytest.mark.parametrize(
    ("tokens", "dice", "options", "ways"),
    [
        pytest.param("1,-1/-1,-1", (3, 2), {}, 1, id="one token takes both"),
        pytest.param("-1,-1/-1,-1", (3, 6), {}, 1, id="either token comes out"),
        pytest.param("-1,-1/-1,-1", (3, 2), {}, 1, id="both are passed"),
        pytest.param("54,53/-1,-1", (2, 3), {}, 2, id="home or not"),
        pytest.param("1,-1/30,-1", (3, 2), {}, 2, id="one order captures"),
        pytest.param("1,-1/30,-1", (3, 2), {"must_capture": True}, 1, id="the capture is compulsory"),
        pytest.param("52,-1/-1,-1", (3, 2), {}, 2, id="only one die can be played"),
        pytest.param("5,5/-1,-1", (2,), {}, 1, id="one die and one spot"),
        pytest.param("5,6/-1,-1", (2,), {}, 2, id="one die and two spots"),
    ],
)
def test_a_roll_is_a_real_choice_unless_every_order_gives_the_same_position(tokens, dice, options, ways):
    state = rolled(f"{tokens} 0 0", *dice, **options)
    assert len(list(plans(state))) == ways
    assert is_real_choice(state) == (only_plan(state) is None) == (ways > 1)
