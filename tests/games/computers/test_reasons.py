from itertools import permutations
from typing import get_args

import pytest

from games.computers.reasons import Kind, reason
from games.engine.house import house_rules
from games.engine.plans import plans
from games.engine.rules import CLASSIC, DUEL
from games.engine.turns import play, roll
from tests.games.computers.samples import position


def house(**options):
    return house_rules(house=options, seats=2)


def two(state, die, played=0, best=1):
    return (play(state, die, played),), (play(state, die, best),)


def plan(state, *moves):
    first = play(state, *moves[0])
    return (first, *plan(first.after, *moves[1:])) if moves[1:] else (first,)


def one_die(rules, tokens, die):
    """Token 0 is played, and token 1 is the better move."""
    return two(position(tokens if " " in tokens else f"{tokens} 0 0", rules), die)


def two_dice(rules, tokens, played, best):
    dice = "".join(str(die) for die, _token in played)
    state = position(f"{tokens} 0 0 r{dice} d{dice}", rules)
    return plan(state, *played), plan(state, *best)


TWO_DICE = house_rules("two-dice", seats=2)
SIX_SEATS = house_rules(seats=6, tokens=2)
CASES = [
    ("misses_finish", one_die(house(goal=1), "1,53/-1,-1", 3)),
    ("misses_bonus", one_die(house(home_bonus=True), "1,53/-1,-1", 3)),
    ("breaks_pair", one_die(house(stacks="safe"), "10,2,10,56/-1,-1,-1,-1", 2)),
    ("misses_pair", one_die(house(stacks="safe"), "2,10,12,56/-1,-1,-1,-1", 2)),
    ("goes_round", one_die(house(capture_first=True), "49,2/-1,-1", 3)),
    ("misses_capture", one_die(CLASSIC, "1,30/7,-1", 3)),
    ("misses_capture", one_die(house(capture_first=True, capture_bonus=True), "1,30/7,7", 3)),
    ("misses_capture", two_dice(TWO_DICE, "1,30/9,-1", [(2, 0), (3, 1)], [(2, 1), (3, 1)])),
    ("smaller_capture", one_die(CLASSIC, "30,2/7,31", 3)),
    ("wrong_captor", two_dice(TWO_DICE, "31,30/7,-1", [(2, 0), (3, 1)], [(3, 1), (2, 0)])),
    ("moves_into_danger", one_die(CLASSIC, "26,8/0,56", 4)),
    ("moves_into_danger", two_dice(TWO_DICE, "22,1/0,56", [(3, 0), (5, 0)], [(3, 1), (5, 1)])),
    ("leaves_exposed", one_die(CLASSIC, "13,30/0,56", 5)),
    ("leaves_exposed", one_die(CLASSIC, "13,2/-1,-1/-1,-1/0,12", 6)),
    ("leaves_exposed", one_die(SIX_SEATS, "8,56/82,81/82,81/82,81/1,82/82,81", 4)),
    ("ignores_yard", one_die(CLASSIC, "25,1/-1,56", 4)),
    (
        "more_risk",
        two_dice(house(dice=2, capture_bonus=True), "1,41,32/1,56,56", [(4, 0), (4, 0)], [(4, 1), (4, 1)]),
    ),
    ("ignores_yard", one_die(CLASSIC, "1,27/-1,56", 6)),
    (
        "goes_round",
        two_dice(house(dice=2, capture_first=True), "49,2/-1,-1", [(3, 0), (1, 1)], [(3, 1), (1, 1)]),
    ),
    ("moves_into_danger", two_dice(TWO_DICE, "22,1/0,56", [(5, 0), (3, 1)], [(3, 1), (5, 1)])),
    ("stays_in_yard", one_die(CLASSIC, "10,-1/-1,-1", 6)),
    ("wastes_die", two_dice(TWO_DICE, "51,54/-1,-1", [(2, 0), (4, None)], [(2, 1), (4, 0)])),
    ("breaks_blockade", one_die(DUEL, "10,2,10,56/-1,-1,-1,-1", 2)),
    ("misses_blockade", one_die(DUEL, "2,10,12,56/-1,-1,-1,-1", 2)),
    ("misses_home", one_die(CLASSIC, "2,53/-1,-1", 3)),
    ("misses_home_column", one_die(CLASSIC, "2,49/-1,-1", 3)),
    ("misses_safety", one_die(CLASSIC, "2,10/-1,-1", 3)),
    ("leaves_safety", one_die(CLASSIC, "8,2/-1,-1", 3)),
    ("bounces_back", one_die(house(overshoot="bounce"), "54,2/-1,-1", 3)),
    ("wastes_roll", one_die(CLASSIC, "51,2/-1,-1", 3)),
    ("fewer_ways_home", one_die(CLASSIC, "52,53/-1,-1", 1)),
    ("misses_chase", one_die(CLASSIC, "1,12/45,-1", 3)),
    ("gives_up_threat", one_die(CLASSIC, "1,4/43,56", 3)),
    ("spreads_out", one_die(house(goal=1), "1,12/-1,-1", 3)),
    ("hurries_home", one_die(CLASSIC, "48,2/-1,-1", 3)),
    ("gives_up_ambush", one_die(CLASSIC, "8,21/30,56", 5)),
    ("delays_leader", one_die(CLASSIC, "1,12/-1,-1", 3)),
    ("leaves_behind", one_die(CLASSIC, "16,2/55,56", 3)),
    ("position", one_die(CLASSIC, "1,2/55,56", 3)),
]


@pytest.mark.parametrize(("kind", "pair"), CASES, ids=[kind for kind, _pair in CASES])
def test_the_reason_names_what_the_better_move_does(kind, pair):
    assert reason(*pair).kind == kind


def test_every_kind_has_a_case():
    assert {kind for kind, _pair in CASES} == set(get_args(Kind))


@pytest.mark.parametrize(
    ("rules", "tokens", "die"),
    [
        pytest.param(CLASSIC, "21,1/45,56", 4, id="the chaser turns home first"),
        pytest.param(CLASSIC, "30,1/5,56", 4, id="the square is a star"),
        pytest.param(CLASSIC, "26,1/-1,56", 4, id="the rival is in its yard"),
        pytest.param(DUEL, "26,1,30,56/0,56,56,56", 4, id="the token joins a blockade"),
        pytest.param(DUEL, "26,1,29,29/1,56,56,56", 4, id="a blockade is in the rival's way"),
    ],
)
def test_a_token_that_cannot_be_hit_from_the_track_is_not_said_to_be_in_danger(rules, tokens, die):
    assert reason(*one_die(rules, tokens, die)).kind != "moves_into_danger"


@pytest.mark.parametrize(
    ("preset", "tokens", "die"),
    [("nordic", "33,43,2,-1/44,32,-1,-1", 6), ("hunter", "35,34,-1,-1/49,31,24,-1", 1)],
)
def test_no_safe_square_is_given_up_in_the_yard_or_under_rules_with_none(preset, tokens, die):
    state = position(f"{tokens} 0 0", house_rules(preset, seats=2))
    kinds = {reason(played, best).kind for played, best in permutations(plans(roll(state, (die,))), 2)}
    assert kinds
    assert kinds.isdisjoint({"leaves_safety", "misses_safety"})
