"""The computers with two dice, three tries and six arms."""

import hashlib
from itertools import islice

import pytest

from games.computers.levels import choose, choose_move
from games.computers.review import review
from games.engine.house import house_rules
from games.engine.record import Record
from games.engine.state import to_text
from games.engine.turns import roll
from tests.games.engine.playouts import EXTENDED_SIZES, HOUSE_SIZES, house_position, preset_size
from training.evaluation.engine_games import game
from training.evaluation.matches import Size, player, wins


def digest_of_games(sizes):
    """Easy and standard take turns at the seats. The engine refuses an illegal move."""
    texts = [
        to_text(step.after)
        for number, (rules, seats, tokens) in enumerate(sizes)
        for step in islice(game(rules, tokens, (["easy", "standard"] * 3)[:seats], number), 60)
    ]
    return hashlib.sha256(" ".join(texts).encode()).hexdigest()[:16]


def test_version_1_of_easy_and_standard_never_changes_under_the_basic_options():
    assert digest_of_games(HOUSE_SIZES) == "ea79cf6cf0acf532"


def test_version_1_of_easy_and_standard_never_changes_under_all_the_options():
    assert digest_of_games(EXTENDED_SIZES) == "d85f8ea52a60b4bc"


@pytest.mark.parametrize(
    ("tokens", "dice", "first"),
    [
        pytest.param("1,20/33,-1", (3, 3), (3, 0), id="one token takes both dice to capture"),
        pytest.param("-1,20/29,-1", (3, 6), (6, 0), id="a token comes out, and captures"),
        pytest.param("1,-1/30,32", (2, 3), (3, 0), id="the order that captures twice"),
    ],
)
def test_standard_plans_both_dice_together(tokens, dice, first):
    state = roll(house_position(f"{tokens} 0 0", dice=2, safe="none"), dice)
    assert choose_move("standard", state) == first


def test_choose_refuses_to_pick_between_two_dice():
    with pytest.raises(ValueError, match="choose_move"):
        choose("standard", roll(house_position("1,9/-1,-1 0 0", dice=2), (2, 3)), 2)


@pytest.mark.parametrize(("preset", "seats"), [("two-dice", 2), ("three-tries", 2), ("party", 6)])
def test_standard_beats_random_movers(preset, seats):
    size = Size(*preset_size(preset, seats))
    assert wins(size, player("standard", size), player("random", size), games=48, seed=1) >= 36


@pytest.mark.parametrize("size", EXTENDED_SIZES[:15])
def test_the_master_plays_legal_moves_under_any_options(size):
    """The engine refuses an illegal move."""
    rules, seats, tokens = size
    assert len(list(islice(game(rules, tokens, ["master", *["easy"] * (seats - 1)], 1), 30))) > 5


@pytest.mark.parametrize(
    ("house", "seats"),
    [({"dice": 2}, 2), ({"tries": 3}, 2), ({"must_capture": True}, 2), ({"captor": "goes-home"}, 2), ({}, 5)],
)
def test_an_older_master_gives_no_figure_under_rules_that_it_never_learned(house, seats):
    record = Record(house_rules(house=house, seats=seats), ("a",) * seats, 4, ())
    with pytest.raises(ValueError, match="does not know these rules"):
        review(record, weights=2)
