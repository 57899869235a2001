import hashlib
import subprocess
import sys
from pathlib import Path
from statistics import fmean

import pytest

from games.computers.levels import (
    LEVELS,
    LEVELS_WITHOUT_NUMPY,
    choose,
    current_version,
    master_error,
    move_chances,
)
from games.engine.house import house_rules
from games.engine.rules import CLASSIC, DUEL
from games.engine.state import opening
from games.engine.turns import Move, movable, next_steps, roll, with_die
from tests.games.computers.samples import every_size, position, real_choices, sample
from tests.games.engine.playouts import HOUSE_SIZES, SIZES, preset_size
from training.evaluation.comparison import compare
from training.evaluation.matches import Size, player

every_level = pytest.mark.parametrize("level", LEVELS)


@every_size
@every_level
def test_a_level_makes_a_legal_move_and_passes_only_without_one(level, size):
    for outcome in sample(size)[:: 5 if level in ("easy", "standard") else 15]:
        assert choose(level, outcome.before, outcome.die) in (movable(outcome.before, outcome.die) or [None])


@every_level
def test_a_choice_does_not_depend_on_what_was_asked_before(level):
    rolls = real_choices((CLASSIC, 2, 4))[:80]
    forwards = [choose(level, *roll) for roll in rolls]
    assert [choose(level, *roll) for roll in reversed(rolls)] == forwards[::-1]


@pytest.mark.parametrize("level", LEVELS[LEVELS.index("easy") :])
def test_every_level_from_easy_up_takes_a_token_that_is_about_to_turn_home(level):
    assert choose(level, position("3,20,-1,-1/49,56,56,-1 0 0"), 3) == 1


@pytest.mark.parametrize("level", ["standard", "master"])
def test_a_careful_level_runs_from_a_threat_to_a_star(level):
    assert choose(level, position("1,44,56,56/15,-1,56,56 0 0"), 3) == 1


def test_version_1_of_standard_never_changes():
    """Published dailies are played against it. To play differently, add a version."""
    moves = bytes(choose("standard", *roll, version=1) for size in SIZES for roll in real_choices(size))
    assert (len(moves), hashlib.sha256(moves).hexdigest()[:16]) == (2481, "fe47bb4ef2a3b97d")


@pytest.mark.parametrize(
    ("level", "every", "released"), [("easy", 1, "3e2912d1bd982b07"), ("master", 5, "14ccb4656c0ea37d")]
)
def test_version_1_of_the_other_levels_never_changes(level, every, released):
    moves = bytes(choose(level, *roll, version=1) for size in SIZES for roll in real_choices(size)[::every])
    assert hashlib.sha256(moves).hexdigest()[:16] == released


def test_version_2_of_the_master_never_changes():
    rolls = [roll for size in SIZES + HOUSE_SIZES[:12] for roll in real_choices(size, 1)[::15]]
    moves = bytes(choose("master", *roll, version=2) for roll in rolls)
    assert (len(moves), hashlib.sha256(moves).hexdigest()[:16]) == (254, "4f71497136c96630")


@pytest.mark.parametrize(
    ("preset", "seats", "released"),
    [("hunter", 2, 0.6052), ("two-dice", 2, 0.5451), ("family", 4, 0.5284), ("party", 6, 0.1697)],
)
def test_version_3_of_the_master_never_changes(preset, seats, released):
    steps = sample(preset_size(preset, seats), 1)
    rolled = (with_die(step.before, step.die) for step in steps)
    choices = [state for state in rolled if len(next_steps(state)) > 1][:40:2]
    best = [max(move_chances(state, version=3).values()) for state in choices]
    assert fmean(best) == pytest.approx(released, abs=2e-4)


@pytest.mark.parametrize(
    ("house", "error"),
    [({}, 0.01), ({"tries": 3}, 0.01), ({"dice": 2}, 0.02), ({"captor": "goes-home"}, 0.02)],
)
def test_the_master_allows_for_more_error_under_the_rules_that_it_judges_less_well(house, error):
    assert master_error(opening(house_rules(house=house, seats=2), 2, 4)) == error


@pytest.mark.parametrize("size", [(CLASSIC, 2, 4), (DUEL, 2, 4), (CLASSIC, 4, 2), (CLASSIC, 4, 4)])
def test_version_3_plays_the_games_that_have_a_specialist_as_version_2_does(size):
    """So one measure of their strength holds for both."""
    for each in real_choices(size, 1)[::15]:
        assert choose("master", *each, version=3) == choose("master", *each, version=2)


@every_level
def test_a_version_that_was_never_released_is_refused(level):
    for version in (0, current_version(level) + 1):
        with pytest.raises(ValueError, match="no version"):
            choose(level, position("4,-1/28,9 0 0"), 6, version)


def test_an_unknown_level_is_refused():
    with pytest.raises(ValueError, match="no level"):
        choose("wizard", position("4,-1/28,9 0 0"), 6)


def test_tokens_on_one_spot_have_the_same_chance():
    chances = move_chances(roll(position("-1,10,-1,56/5,-1,-1,-1 0 0"), (6,)))
    assert list(chances) == [Move(6, 0), Move(6, 1), Move(6, 2)]
    assert chances[6, 0] == chances[6, 2] != chances[6, 1]


@pytest.mark.parametrize(
    ("level", "against", "rules", "low", "high"),
    [
        ("easy", "standard", CLASSIC, 0.15, 0.35),
        ("standard", "reference", CLASSIC, 0.42, 0.6),
        ("master", "reference", CLASSIC, 0.64, 1),
        ("master", "reference", DUEL, 0.64, 1),
    ],
)
def test_each_level_is_about_as_strong_as_published(level, against, rules, low, high):
    size = Size(rules, 2, 4)
    one, other = player(level, size), player(against, size)
    score = compare(size, one, other, deals=15, seed=2, others_are_quick=against == "reference")
    assert low < score.mean < high


def test_numpy_is_not_loaded_until_the_master_is_asked():
    script = """
import sys
from games.computers import advice, levels, reasons, review
from games.engine import rules, state
at = state.from_text(rules.CLASSIC, "4,-1/28,9 0 0")
for level in *levels.LEVELS_WITHOUT_NUMPY, "master":
    levels.choose(level, at, 6)
    print("numpy" in sys.modules)
"""
    printed = subprocess.check_output(
        [sys.executable, "-c", script], cwd=Path(__file__).parents[3], text=True
    )
    assert printed.split() == ["False"] * len(LEVELS_WITHOUT_NUMPY) + ["True"]
