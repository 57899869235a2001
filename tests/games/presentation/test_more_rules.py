"""What a game's page says and offers with two dice, three tries, compulsory captures, or six arms."""

import json
import re

import pytest

from games.engine import turns
from games.engine.house import house_rules
from games.engine.state import from_text
from games.presentation import text_view, words
from games.presentation.replay import Replay
from games.presentation.scene import Scene
from games.presentation.standings import standings
from games.presentation.story import Story
from games.services.loading import load
from games.viewing import view_of
from tests import starting
from tests.games.playing import move, rig, roll

TWO = {"dice": 2}
OTHER_FIVE = "/-1,-1" * 5


@pytest.fixture
def at(owner):
    """A game on one device in this position, under these options."""

    def at(position, options):
        seats = position.split()[0].count("/") + 1
        rules = house_rules(house=options, seats=seats, tokens=2)
        return rig(starting.local(owner, rules, seats, 2), position=position)

    return at


def scene_of(table, owner):
    return Scene(view_of(table, owner), table.steps())


@pytest.mark.parametrize(
    ("position", "options", "dice", "said"),
    [
        (
            "-1,-1/-1,-1 0 0",
            TWO,
            (3, 6),
            [
                "Blue rolled 3 and 6. Blue plays the 6. Token 1 comes out.",
                "Blue plays the 3. Token 1 moves on.",
            ],
        ),
        (
            "-1,-1/-1,-1 0 0",
            TWO,
            (2, 3),
            ["Blue rolled 2 and 3. No move: it takes a 6.", "Blue cannot play the 3."],
        ),
        (
            "53,56/-1,-1 0 0",
            TWO,
            (5, 1),
            [
                "Blue rolled 5 and 1. Blue plays the 1. Token 1 goes up the home column.",
                "Blue cannot play the 5. No move: home takes an exact roll.",
            ],
        ),
        ("5,-1/-1,-1 0 2", TWO, (6, 6), ["Blue rolled 6 and 6.", "Third double 6: turn lost."]),
        ("-1,-1/-1,-1 0 0 t2", {"tries": 3}, 4, ["Try 2 of 3 · Blue rolled 4. No move: it takes a 6."]),
        ("5,-1/-1,-1 0 0", {"tries": 3}, 4, ["Blue rolled 4. Token 1 moves on."]),
        (
            "1,20/30,-1 0 0",
            {"must_capture": True, "captor": "goes-home"},
            3,
            ["Blue rolled 3. Token 1 captures Gold! That takes token 1 home! A capture had to be made."],
        ),
        ("1,-1/43,-1/30,-1 0 0", {"stacks": "safe"}, 3, ["Blue rolled 3. Token 1 captures Red, Gold!"]),
        (f"53,-1{OTHER_FIVE} 0 0", {}, 3, ["Blue rolled 3. Token 1 moves on."]),
        (f"79,-1{OTHER_FIVE} 0 0", {}, 3, ["Blue rolled 3. Token 1 is home!"]),
    ],
)
def test_each_step_of_a_roll_says_what_happened(at, owner, position, options, dice, said):
    table = roll(at(position, options), die=dice, auto_move=True)
    assert [step["text"] for step in scene_of(table, owner).steps] == said


def test_the_prompt_counts_the_tries(at, owner):
    table, prompts = at("-1,-1/-1,-1 0 0", {"tries": 3}), []
    for _try in range(3):
        table = roll(table, die=2)
        prompts.append(words.prompt(view_of(table, owner)))
    assert prompts == ["Blue’s turn · Try 2 of 3", "Blue’s turn · Try 3 of 3", "Gold’s turn: roll the die"]


def test_a_plain_form_can_play_either_die_and_the_page_says_which_is_left(at, owner, client):
    table = roll(at("2,-1/-1,-1 0 0", TWO), die=(6, 3))
    assert [(choice.value, choice.text) for choice in scene_of(table, owner).choices] == [
        ("6:0", "Token 1, with the 6: to a star, safe"),
        ("3:0", "Token 1, with the 3: to an open square, 51 from home"),
        ("6:1", "Token 2, with the 6: out of the yard"),
    ]
    client.force_login(owner)
    address = table.game.get_absolute_url()
    assert 'name="token" value="3:0"' in client.get(address).text
    page = client.post(f"{address}move/", {"token": "3:0", "version": table.game.version}, follow=True)
    assert "Blue rolled 6 and 3. The 6 is left to play." in page.text
    assert re.findall(r'class="face used"[^>]*#face-(\d)', page.text) == ["3"]
    assert "Dice left to play: 6." in client.get(f"{address}words/").text


def test_a_token_that_a_due_capture_stops_says_why(at, owner):
    scene = scene_of(roll(at("1,20/30,-1 0 0", TWO | {"must_capture": True}), die=(5, 3)), owner)
    assert [choice.text for choice in scene.choices] == [
        "Token 1, with the 3: captures Gold",
        "Token 2: cannot move, another token must capture",
    ]
    assert 'data-why="Token 2 cannot move: another token can capture, and must."' in scene.drawing


def test_a_replay_has_both_dice_of_each_step_and_walks_a_captor_to_its_victim_and_then_home(at, owner):
    table = roll(at("1,20/30,-1 0 0", TWO | {"captor": "goes-home"}), die=(5, 3))
    table = load(move(move(table, 0, die=3), 1).game.id)
    replay = Replay(view_of(table, owner), list(table.steps()))
    first, second = json.loads(replay.script())["steps"]
    assert [(step["dice"], step["used"]) for step in (first, second)] == [([5, 3], []), ([5, 3], [1])]
    point = replay.scene.board.point
    assert tuple(first["walks"]["0-0"][-1]) == point(0, 4)
    assert tuple(first["captor"]) == tuple(first["places"][0][0][:2]) == point(0, 56)


def test_distances_and_standings_are_those_of_six_arms(at, owner):
    table = at("56,82/-1,-1/-1,-1/-1,-1/1,-1/-1,-1 0 0", {})
    assert text_view.describe(view_of(table, owner))[0][1] == [
        "Token 1: on an open square, 26 from home; 3 ahead of Violet",
        "Token 2: home",
    ]
    assert standings(table.state)[0] == (1, 84, True, 0)


def test_the_end_screen_has_six_places(at, owner, client):
    table = at("81,82/82,82/82,82/82,82/82,82/-1,-1 0 0 f1234", {"places": True})
    table = roll(table, die=1, auto_move=True)
    client.force_login(owner)
    page = client.get(table.game.get_absolute_url()).text
    podium = re.findall(r'<li class="(\w+) rank-(\d)', page)
    assert podium == list(zip(["red", "gold", "green", "violet", "blue", "orange"], "123456", strict=True))
    assert "Review: luck or skill?" in page


def test_a_story_counts_rolls_and_forgets_only_the_captures_that_a_third_double_6_takes_back():
    rules = house_rules(house=TWO | {"third_six": "takes-back", "capture_bonus": True}, seats=2, tokens=2)
    state, steps = from_text(rules, "1,20/30,36 0 0"), []
    for dice in [(1, 2), (6, 6), (6, 6), (6, 6)]:
        state = turns.roll(state, dice)
        while state.roll:
            die, token = turns.next_steps(state)[0]
            steps.append(turns.play(state, die, token))
            state = steps[-1].after
    assert [number for number, step in enumerate(steps) if step.captured] == [1, 2]
    assert list(Story(steps).captures) == [1]
    assert [Story(steps).roll_number(number) for number in range(4)] == [1, 1, 2, 2]
