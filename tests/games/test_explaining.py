from typing import get_args

import pytest

from games.computers.hints import Hint
from games.computers.reasons import Kind
from games.engine.house import house_rules
from games.engine.rules import CLASSIC
from games.explaining import NAMES, hint_text, sentence
from tests.games import claims
from tests.games.computers.test_reasons import CASES, TWO_DICE, one_die, two_dice
from tests.games.engine.playouts import random_extended


def checked(played, best):
    return claims.check(sentence(played, best, claims.NAMES), played, best)


def test_every_kind_of_mistake_has_a_name():
    assert set(NAMES) == set(get_args(Kind))


def test_every_sentence_occurs_and_is_true():
    assert {claim for _kind, pair in CASES for claim in checked(*pair)} == set(claims.CLAIMS)


def test_every_claim_is_true_in_random_positions_under_random_rules():
    # Trying every way to play two dice is slow, so fewer of those are checked.
    numbers = [number for number in range(500) if number < 60 or random_extended(number)[0].dice == 1]
    # These have the rarest cases: tries after a bonus, a move that wins, and a capture that is due.
    numbers += [1622, 3003, 4260]
    made = {claim for number in numbers for claim in checked(*claims.random_choice(number))}
    assert len(made) > len(claims.CLAIMS) / 2


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("4 squares", "5 squares"),
        ("Bo", "Ann"),
        ("17%", "19%"),
        ("that token 1", "that token 2"),
        ("Moving token 1", "Moving token 2"),
    ],
)
def test_the_check_finds_a_false_claim(true, false):
    pair = one_die(CLASSIC, "26,8/0,56", 4)
    said = sentence(*pair, claims.NAMES)
    assert said == (
        "Moving token 1 puts it in the open, 4 squares ahead of Bo. "
        "The better move cuts the chance that token 1 is hit from 17% to 0%."
    )
    with pytest.raises(AssertionError):
        claims.check(said.replace(true, false), *pair)


def test_a_hint_with_two_dice_names_each_die_and_its_token():
    tempting, best = two_dice(TWO_DICE, "1,30/9,-1", [(2, 0), (3, 1)], [(2, 1), (3, 1)])
    assert hint_text(Hint(best, tempting)) == (
        "Try moving token 2 with the 2 and then the 3. Token 2 can capture Gold, who loses 10 squares."
    )
    assert hint_text(Hint(tempting, None)) == "Try moving token 1 with the 2 and token 2 with the 3."


def test_a_hint_says_when_the_second_die_is_the_partners():
    rules = house_rules(house={"teams": True, "dice": 2}, seats=4, tokens=2)
    best, _same = two_dice(rules, "54,56/-1,-1/4,9/-1,-1", *[[(2, 0), (3, 1)]] * 2)
    assert hint_text(Hint(best, None)).endswith("token 1 with the 2 and the partner’s token 2 with the 3.")
