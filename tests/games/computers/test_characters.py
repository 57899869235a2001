"""The computers that have habits, and the ratings of the whole ladder."""

import hashlib
from itertools import islice, pairwise

import pytest

from benchmarks.ladder import fit
from games.computers.characters import CHARACTERS, Character, choose
from games.computers.levels import LEVELS, RATINGS, choose_move
from games.engine.rules import CLASSIC, DUEL
from games.engine.state import to_text
from games.engine.turns import Move, roll
from tests.games.computers.samples import position, real_choices
from tests.games.engine.playouts import EXTENDED_SIZES, HOUSE_SIZES, house_position
from training.evaluation.comparison import Score
from training.evaluation.engine_games import game

every_character = pytest.mark.parametrize("level", CHARACTERS)


def digest(sizes, level, steps):
    """The engine refuses an illegal move."""
    texts = [
        to_text(step.after)
        for number, (rules, seats, tokens) in enumerate(sizes)
        for step in islice(game(rules, tokens, [level] * seats, number), steps)
    ]
    return hashlib.sha256(" ".join(texts).encode()).hexdigest()[:16]


@pytest.mark.parametrize(
    ("level", "released"),
    [
        ("hare", "0e8905a449660484"),
        ("butterfly", "d86b7b230aa68d49"),
        ("turtle", "9d63bf3ebe6cb62d"),
        ("shark", "0f7426878d65d186"),
    ],
)
def test_version_1_never_changes_under_any_rules(level, released):
    sizes = [(CLASSIC, 2, 4), (DUEL, 2, 4), *HOUSE_SIZES[::4], *EXTENDED_SIZES[::3]]
    assert digest(sizes, level, 100) == released


def test_version_1_of_the_eagle_never_changes():
    assert (
        digest([(CLASSIC, 2, 4), (DUEL, 2, 4), (CLASSIC, 4, 4), (CLASSIC, 4, 2)], "eagle", 200)
        == "d51bd9a993fef1e0"
    )


def test_the_eagle_plays_on_under_the_other_rules():
    for rules, seats, tokens in *HOUSE_SIZES[::8], *EXTENDED_SIZES[::6]:
        steps = list(islice(game(rules, tokens, ["eagle"] * seats, seed=1), 60))
        assert len(steps) == 60 or steps[-1].after.is_over


@pytest.mark.parametrize(
    ("level", "text", "die", "its_token", "standards_token"),
    [
        pytest.param("hare", "-1,20/-1,-1", 6, 1, 0, id="the hare leaves a token in its yard"),
        pytest.param("butterfly", "8,40/30,-1", 1, 0, 1, id="the butterfly leaves a star"),
        pytest.param("turtle", "2,17/56,-1", 1, 0, 1, id="the turtle moves its last token"),
        pytest.param(
            "shark", "-1,46,56,56/19,18,17,-1", 6, 0, 1, id="the shark enters, and leaves a token in danger"
        ),
    ],
)
def test_each_has_its_habit(level, text, die, its_token, standards_token):
    state = roll(position(f"{text} 0 0"), (die,))
    assert [choose_move(each, state).token for each in (level, "standard")] == [its_token, standards_token]


def test_with_no_habit_and_full_sight_a_character_is_the_standard_computer():
    for before, die in real_choices((CLASSIC, 4, 4))[::4]:
        state = roll(before, (die,))
        assert choose(Character(), state) == choose_move("standard", state)


def test_a_threat_beyond_its_sight_is_overlooked():
    # Token 1 would stop 3 squares in front of the rival.
    state = roll(position("3,30/7,56 0 0"), (6,))
    assert [choose(Character(sight=sight), state).token for sight in (2, 3)] == [1, 0]


@every_character
def test_no_habit_keeps_it_from_winning(level):
    state = roll(house_position("8,53,1/29,-1,-1 0 0", goal=1), (3,))
    assert choose_move(level, state) == Move(3, 1)


@pytest.mark.parametrize("level", ["turtle", "shark", "eagle"])
def test_it_plans_both_dice_to_capture(level):
    state = roll(house_position("1,20/32,-1 0 0", dice=2, safe="none"), (2, 3))
    assert choose_move(level, state).token == 0


def test_neighbours_are_40_to_120_points_apart():
    assert RATINGS["standard"] == 1500
    assert all(40 <= upper - lower <= 120 for lower, upper in pairwise(RATINGS.values()))


def test_the_fit_finds_the_ratings_that_gave_the_scores():
    scores = {
        (upper, lower): Score(1 / (1 + 10 ** ((RATINGS[lower] - RATINGS[upper]) / 400)), 0.01, 0)
        for lower, upper in pairwise(LEVELS)
    }
    assert {level: round(rating) for level, (rating, _margin) in fit(scores).items()} == RATINGS
