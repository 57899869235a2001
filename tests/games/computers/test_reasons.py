import itertools
from typing import get_args

import pytest

from games.computers.reasons import Kind, Reason, reason
from games.engine.board import is_exposed, square
from games.engine.house import house_rules
from games.engine.rules import CLASSIC, DUEL
from games.engine.turns import choices, play
from tests.games.computers.samples import every_size, position, real_choices


def house(**options):
    return house_rules(house=options, seats=2)


def two(state, die, played=0, best=1):
    return (play(state, die, played),), (play(state, die, best),)


# Token 0 is played, and token 1 is the better move.
CASES = [
    (house(goal=1), "1,53/-1,-1", 3, Reason("misses_finish")),
    (house(home_bonus=True), "1,53/-1,-1", 3, Reason("misses_bonus")),
    (house(stacks="safe"), "10,2,10,56/-1,-1,-1,-1", 2, Reason("breaks_pair")),
    (house(stacks="safe"), "2,10,12,56/-1,-1,-1,-1", 2, Reason("misses_pair")),
    (house(capture_first=True), "49,2/-1,-1", 3, Reason("goes_round")),
    (CLASSIC, "1,30/7,-1", 3, Reason("misses_capture", 1)),
    (CLASSIC, "30,2/7,31", 3, Reason("smaller_capture", 1)),
    (CLASSIC, "26,8/0,56", 4, Reason("moves_into_danger", 1, 4)),
    (CLASSIC, "13,30/0,56", 5, Reason("leaves_exposed", 1, 4)),
    (CLASSIC, "13,2/-1,-1/-1,-1/0,12", 6, Reason("leaves_exposed", 3, 3)),
    (CLASSIC, "10,-1/-1,-1", 6, Reason("stays_in_yard")),
    (DUEL, "10,2,10,56/-1,-1,-1,-1", 2, Reason("breaks_blockade")),
    (DUEL, "2,10,12,56/-1,-1,-1,-1", 2, Reason("misses_blockade")),
    (CLASSIC, "2,49/-1,-1", 3, Reason("misses_home_column")),
    (CLASSIC, "2,10/-1,-1", 3, Reason("misses_safety")),
    (CLASSIC, "8,2/-1,-1", 3, Reason("leaves_safety")),
    (CLASSIC, "51,2/-1,-1", 3, Reason("wastes_roll")),
    (CLASSIC, "1,12/45,-1", 3, Reason("misses_chase", 1, 4)),
    (CLASSIC, "25,1/-1,56", 4, Reason("more_risk")),
    (CLASSIC, "20,1/50,56", 5, Reason("gives_up_threat", 1)),
    (CLASSIC, "48,2/-1,-1", 3, Reason("hurries_home")),
    (CLASSIC, "16,2/-1,-1", 3, Reason("leaves_behind")),
    (CLASSIC, "1,12/-1,-1", 3, Reason("position")),
]


@pytest.mark.parametrize(("rules", "tokens", "die", "expected"), CASES)
def test_the_reason_names_what_the_better_move_does(rules, tokens, die, expected):
    assert reason(*two(position(f"{tokens} 0 0", rules), die)) == expected


def test_every_kind_has_a_case():
    assert {case[-1].kind for case in CASES} == set(get_args(Kind))


@pytest.mark.parametrize(
    ("rules", "tokens", "die"),
    [
        pytest.param(CLASSIC, "21,1/45,56", 4, id="the chaser turns home first"),
        pytest.param(CLASSIC, "30,1/5,56", 4, id="the square is a star"),
        pytest.param(CLASSIC, "26,1/-1,56", 4, id="the rival is in its yard"),
        pytest.param(DUEL, "26,1,30,56/0,56,56,56", 4, id="the token joins a blockade"),
    ],
)
def test_a_token_that_cannot_be_hit_from_the_track_is_not_said_to_be_in_danger(rules, tokens, die):
    assert reason(*two(position(f"{tokens} 0 0", rules), die)).kind != "moves_into_danger"


@every_size
def test_the_rival_and_the_distance_are_on_the_board(size):
    checked = 0
    for state, die in real_choices(size):
        for played, best in itertools.permutations(choices(state, die), 2):
            found = reason(*two(state, die, played, best))
            if found.kind.endswith("capture"):
                assert found.rival in dict(play(state, die, best).captured)
            elif found.distance:
                chase = found.kind == "misses_chase"
                after = play(state, die, best if chase else played).after
                own = after.tokens[state.turn][played if found.kind == "moves_into_danger" else best]
                rivals = [square(state.corners[found.rival], at) for at in after.tokens[found.rival]]
                ahead = found.distance if chase else -found.distance
                assert (square(state.corners[state.turn], own) + ahead) % 52 in rivals
                assert is_exposed(own + ahead) if chase and own + ahead <= 50 else is_exposed(own)
                checked += 1
    assert checked
