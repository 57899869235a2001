from dataclasses import replace

import pytest

from games.computers.levels import choose
from games.engine import verify
from games.engine.house import house_rules
from games.engine.rules import CLASSIC
from games.presentation import words
from games.presentation.scene import Scene
from games.services import actions, audit, history, setups
from games.services.loading import load
from games.services.starting import new_dice, start
from games.viewing import board_of, view_of
from tests import starting
from tests.games.playing import move, play_to_the_end, refused, rig, roll, take_turn, undo, wake


def local(user, position, preset=None, computers=(), **house):
    seats, tokens = position.count("/") + 1, position.split("/")[0].count(",") + 1
    rules = house_rules(preset, house, seats=seats, tokens=tokens)
    return rig(starting.local(user, rules, seats, tokens, computers=computers), position=position)


def dice_by_seat(table):
    return [list(table.steps().filter(seat=seat.index).values_list("die", flat=True)) for seat in table.seats]


def test_undo_brings_each_seat_the_same_rolls_whatever_is_chosen(owner):
    setup = setups.custom(owner, house_rules("blitz", seats=3), 3, 4)
    game_id = start(replace(setup, shared_dice=new_dice(bytes(32)))).game.id
    for _action in range(50):
        table = take_turn(game_id)
    first, tokens = dice_by_seat(table), list(table.steps().values_list("token", flat=True))
    while table.game.undo_to is not None:
        table = undo(table)
    table = play_to_the_end(game_id, "easy")
    assert [again[: len(dice)] for dice, again in zip(first, dice_by_seat(table), strict=True)] == first
    assert list(table.steps().values_list("token", flat=True))[: len(tokens)] != tokens
    assert audit.fault(table) == ""


def test_a_house_game_has_hints_and_the_master(owner):
    table = roll(start(setups.custom(owner, house_rules("blitz", seats=2), 2, 4, "master")))
    assert view_of(table, owner).offers_hints
    _, hint = actions.hint(table.game.id, owner, table.game.version)
    assert hint.best[0].token == choose("master", table.state, table.game.die)


def test_two_children_play_two_computers_on_one_device(owner):
    rules = house_rules("blitz", seats=4)
    table = wake(starting.local(owner, rules, 4, 4, ["", "Mia", "", "Tom"], computers=[0, 2]).game.id)
    assert (table.state.turn, {step.mover for step in table.steps()}) == (1, {"computer"})
    assert [seat.name for seat in view_of(table, owner).seats] == ["Computer", "Mia", "Computer", "Tom"]
    assert view_of(table, owner).you == (1, 3)


def test_resigning_on_one_device_hands_a_house_seat_to_a_computer_and_ends_a_classic_game(owner):
    house, classic = local(owner, "3,9/4,8/5,7 0 0", "family"), starting.local(owner, CLASSIC, 3, 2)
    assert "the others play on" in words.resign_question(view_of(house, owner))
    assert "ends the game for everyone" in words.resign_question(view_of(classic, owner))
    assert actions.resign(classic.game.id, owner).game.ending == "resigned"
    roll(house, die=1)
    actions.resign(house.game.id, owner)
    with refused(409, "not_your_turn"):
        actions.resign(house.game.id, owner)
    table = wake(house.game.id)
    assert (table.game.ending, table.state.turn, table.steps()[0].die) == ("", 1, 1)
    assert [seat.left for seat in table.seats] == [True, False, False]


def test_a_seat_that_left_is_behind_all_who_stayed_even_if_its_computer_comes_first(owner):
    table = local(owner, "55,56/54,56/3,4 0 0", places=True)
    actions.resign(roll(table, die=1).game.id, owner)
    table = roll(wake(table.game.id), die=2, auto_move=True)
    view = view_of(table, owner)
    assert [(seat.place, seat.rank, seat.result) for seat in view.seats] == [
        (1, None, "lost"),
        (2, 1, "won"),
        (3, 2, "lost"),
    ]
    assert [(stand.rank, stand.seats[0].index) for stand in board_of(table, owner, ())["end"].podium] == [
        (1, 1),
        (2, 2),
        (None, 0),
    ]
    assert (words.headline(view), Scene(view, ()).colour) == ("Red wins", "red")


def test_a_game_on_one_device_is_unfinished_until_its_last_person_has_left(owner):
    game_id = local(owner, "3,9/4,8/5,7 0 0", "family", computers=[2]).game.id
    actions.resign(game_id, owner)
    assert list(history.unfinished(owner)) == [game_id]
    actions.resign(game_id, owner)
    assert list(history.unfinished(owner)) == []


def test_when_the_last_person_on_one_device_resigns_the_game_ends_and_no_computer_wins(owner):
    game_id = local(owner, "3,9/4,8/5,7 0 0", "family", computers=[2]).game.id
    actions.resign(game_id, owner)
    table = actions.resign(game_id, owner)
    assert (table.game.ending, [seat.result for seat in table.seats]) == ("resigned", ["lost", "lost", ""])
    assert words.headline(view_of(table, owner)) == "Game over"
    verify.check(table.record())


def test_once_the_last_person_has_a_place_the_computers_play_the_game_out(owner):
    table = roll(local(owner, "55,56/3,4/5,6 0 0", computers=[1, 2], places=True), die=1, auto_move=True)
    view = view_of(table, owner)
    assert (view.ending, view.is_playing, view.only_computers_remain) == (None, False, True)
    assert Scene(view, table.new_steps).steps[0]["tips"] == ["Blue takes 1st place!"]
    with refused(409, "finished"):
        actions.resign(table.game.id, owner)
    assert (wake(table.game.id).game.winner, load(table.game.id).seats[0].result) == (0, "won")


def test_a_lone_person_who_resigns_against_computers_ends_the_game(owner):
    table = actions.resign(start(setups.custom(owner, house_rules("family", seats=4), 4, 4)).game.id, owner)
    assert (table.game.ending, table.game.winner, table.seats[0].result) == ("resigned", None, "lost")


@pytest.mark.parametrize(
    ("position", "house", "die", "tip", "said"),
    [
        ("1,9/30,-1 0 0", {"capture_bonus": True}, 3, "Capture! Roll again.", "captures Gold! Another roll."),
        ("54,9/30,-1 0 0", {"home_bonus": True}, 2, "Home! Roll again.", "is home! Another roll."),
        ("1,3/-1,-1 0 0", {"stacks": "safe"}, 2, "Two together are safe.", "makes a safe pair."),
        ("1,3/-1,-1 0 0", {"stacks": "blockade"}, 2, "Two together block the way.", "makes a blockade."),
        ("49,3/-1,-1 0 0", {"capture_first": True}, 3, "Capture first to go home.", "goes round again."),
        (
            "1,9/30,-1 0 0",
            {"capture_first": True},
            3,
            "A first capture opens the way home.",
            "captures Gold!",
        ),
        (
            "54,3/-1,-1 0 0",
            {"overshoot": "bounce"},
            4,
            "A roll too large bounces back from home.",
            "bounces back.",
        ),
        ("-1,3/-1,-1 0 0", {"entry": "one-or-six"}, 1, "A 1 brings a token out too.", "comes out."),
        (
            "5,3/34,-1 0 0",
            {"safe": "starts"},
            3,
            "That square is not safe under these rules.",
            "captures Gold!",
        ),
        (
            "1,3/-1,-1 0 0",
            {"third_six": "plays"},
            6,
            "Every 6 is played and earns a roll, even a third.",
            "moves on.",
        ),
        ("54,3,4/-1,-1,-1 0 0", {"goal": 2}, 2, "2 tokens home are enough.", "is home!"),
        ("0,-1/0,-1 0 0", {"head_start": 1}, 2, "Some tokens begin out of the yard.", "moves on."),
        ("1,3/4,5/6,7/8,9 0 0", {"teams": True}, 1, "Opposite seats are partners.", "moves on."),
    ],
)
def test_each_option_explains_itself_when_it_matters(owner, position, house, die, tip, said):
    table = move(roll(local(owner, position, **house), die=die), 0)
    (step,) = Scene(view_of(table, owner), table.new_steps).steps
    assert step["tips"] == [tip]
    assert step["text"].endswith(said)


def test_an_option_named_with_half_a_surrogate_pair_is_refused_like_any_other(client, owner):
    client.force_login(owner)
    body = {"mode": "custom", "seats": 2, "house": {"half\ud800": True}}
    answer = client.post("/api/v1/games/", body, "application/json")
    assert (answer.status_code, answer.json()["detail"]) == (400, "half\ud800: There is no such option.")
