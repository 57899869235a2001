"""Easy and standard under house rules."""

import pytest

from games.computers.levels import choose
from games.engine.turns import movable
from tests.games.computers.samples import real_choices
from tests.games.engine.playouts import HOUSE_SIZES, house_position
from training.evaluation.matches import player, sizes, wins


@pytest.mark.parametrize("size", HOUSE_SIZES)
def test_easy_and_standard_make_legal_moves_under_any_options(size):
    for state, die in real_choices(size, 1)[::5]:
        assert {choose("easy", state, die), choose("standard", state, die)} <= set(movable(state, die))


@pytest.mark.parametrize(
    ("text", "die", "options"),
    [
        pytest.param("10,53,-1/-1,-1,-1", 3, {"home_bonus": True}, id="takes a bonus roll"),
        pytest.param("44,27,30/2,56,56", 3, {"stacks": "safe"}, id="makes a safe pair"),
        pytest.param("20,2/35,56", 3, {"capture_first": True}, id="follows a rival when it must capture"),
        pytest.param("29,2/2,56", 5, {"safe": "starts"}, id="does not hide on a star that is not safe"),
    ],
)
def test_an_option_changes_standards_move(text, die, options):
    assert choose("standard", house_position(f"{text} 0 0"), die) == 0
    assert choose("standard", house_position(f"{text} 0 0", **options), die) == 1


def test_standard_captures_the_rival_that_threatens_its_partner():
    # Both tokens can capture. The token of seat 1 has come less far, but stands just behind seat 2's.
    text = "3,20/10,56/50,56/19,56 0 0"
    assert choose("standard", house_position(text), 3) == 0
    assert choose("standard", house_position(text, teams=True), 3) == 1


@pytest.mark.parametrize("level", ["easy", "standard"])
def test_a_level_finishes_when_it_can_even_instead_of_a_capture(level):
    assert choose(level, house_position("20,53/49,-1 0 0", goal=1), 3) == 1


@pytest.mark.parametrize("preset", ["family", "blitz", "teams", "hunter", "nordic"])
def test_standard_beats_a_random_mover_in_each_preset_of_one_die_and_one_try(preset):
    size = sizes(preset)[0]
    games = 200 if size.seats == 2 else 40
    assert wins(size, player("standard", size), player("random", size), games, seed=1) >= 0.85 * games


def test_version_1_of_the_master_knows_no_house_rules():
    with pytest.raises(ValueError, match="Version 1 of the master has no weights"):
        choose("master", house_position("4,-1/28,9 0 0"), 6, version=1)
