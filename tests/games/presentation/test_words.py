import pytest

from games.engine.house import house_rules
from games.presentation import text_view, words
from games.presentation.scene import Scene
from games.services import setups
from games.services.starting import start
from games.viewing import view_of
from tests.games.playing import move, rig, roll


@pytest.mark.parametrize(
    ("position", "die", "said"),
    [
        ("-1,-1,-1,-1/-1,-1,-1,-1 0 0", 4, "No move: you need a 6."),
        ("54,56,56,56/-1,-1,-1,-1 0 0", 4, "No move: home takes an exact roll."),
        ("1,-1,-1,-1/30,30,-1,-1 0 0", 4, "No move: a blockade is in the way."),
        ("54,56,56,56/-1,-1,-1,-1 0 2 54,56,56,56/-1,-1,-1,-1", 6, "Third 6: turn lost."),
        (
            "12,-1,-1,-1/-1,-1,-1,-1 0 2 0,-1,-1,-1/-1,-1,-1,-1",
            6,
            "Third 6: turn lost, and its moves are taken back.",
        ),
        ("1,-1,-1,-1/30,-1,-1,-1 0 0", 3, "Token 1 captures bram!"),
        ("1,20,-1,-1/30,30,-1,-1 0 0", 5, "Token 2 moves on. A blockade holds up another."),
        ("53,-1,-1,-1/30,-1,-1,-1 0 0", 3, "Token 1 is home!"),
    ],
)
def test_a_step_says_what_happened(duel, owner, position, die, said):
    table = roll(rig(duel, die, position=position), auto_move=True)
    assert Scene(view_of(table, owner), table.new_steps).said == f"You rolled {die}. {said}"


def test_each_choice_is_described_and_a_held_token_says_why(duel, owner):
    table = roll(rig(duel, 3, position="1,5,17,20/30,30,49,-1 0 0"))
    assert [choice.text for choice in Scene(view_of(table, owner), ()).choices] == [
        "Token 1: cannot move, a blockade is in its way",
        "Token 2: to a star, safe",
        "Token 3: makes a blockade",
        "Token 4: captures bram",
    ]


def test_the_text_view_places_every_token_and_names_the_rivals_near_it(table, owner):
    table = rig(table, position="10,-1,53,56/32,-1,-1,-1 0 0")
    (_, blue), (_, gold) = text_view.describe(view_of(table, owner))
    assert blue == [
        "Token 1: on an open square, 46 from home; 4 ahead of Goldie",
        "Token 2: in the yard",
        "Token 3: in the home column, 3 from home",
        "Token 4: home",
    ]
    assert gold[0] == "Token 1: on an open square, 24 from home; 4 behind ada"


def test_both_players_are_warned_of_missed_turns(duel, owner, other):
    assert words.warning(view_of(duel, owner)) == ""
    duel.game.missed_turns = [2, 0]
    assert words.warning(view_of(duel, owner)).startswith("You missed two turns.")
    assert words.warning(view_of(duel, other)).startswith("ada missed 2 turns.")


def test_a_move_is_told_as_its_button_described_it(owner):
    rules = house_rules("hunter", seats=2, tokens=2)
    table = roll(rig(start(setups.local(owner, rules, 2, 2)), position="49,1/-1,-1 0 0"), die=4)
    assert Scene(view_of(table, owner), ()).choices[0].text == "Token 1: makes a pair, safe"
    table = move(table, 0)
    (step,) = Scene(view_of(table, owner), table.new_steps).steps
    assert step["text"] == "Blue rolled 4. Token 1 makes a safe pair."
    assert "Capture first to go home." in step["tips"]
