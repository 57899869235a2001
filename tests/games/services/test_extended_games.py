"""What happens between two dice, and between tries."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Alert
from games.engine import verify
from games.engine.house import house_rules
from games.engine.state import from_text
from games.models import Game
from games.services import actions, audit, commands, fair_play, setups, starting
from games.services.loading import Automatic, load
from tests.accounts.devices import give_device
from tests.games.extended import ONE_OUT, OPEN, begin, log
from tests.games.playing import move, refused, roll, undo, wake

TWO_DICE = house_rules(house={"dice": 2}, seats=2)
THREE_TRIES = {"tries": 3}
OPEN_FOR_THREE = "1,10,-1,-1/1,10,-1,-1/1,10,-1,-1 0 0"


@pytest.fixture(autouse=True)
def _still(time_machine):
    time_machine.move_to(timezone.now().replace(microsecond=0), tick=False)


def between_dice(*players, position=OPEN, **fields):
    """The first seat has rolled 2 and 3, and played the 3."""
    table = begin(*players, faces=[[2, 3]], position=position, **fields)
    return move(table if table.game.die else roll(table), 0, die=3)


def on_one_device(owner, position=OPEN, **fields):
    setup = setups.local(owner, TWO_DICE, **fields)
    return starting.start(replace(setup, start=from_text(TWO_DICE, position)))


def test_the_die_that_is_left_is_stored_and_no_other_can_be_rolled_or_played(owner):
    table = load(between_dice(owner, None).game.id)
    assert (table.state.roll[:2], table.game.die, audit.fault(table)) == (((2, 3), (2,)), 2, "")
    with refused(409, "already_rolled"):
        roll(table)
    with refused(400, "immovable"):
        move(table, 0, die=3)
    assert move(table, 1).state == from_text(TWO_DICE, "4,12,-1,-1/1,10,-1,-1 1 0")


def test_a_die_with_no_move_waits_for_the_other_and_is_passed_only_if_it_still_has_none(owner):
    table = roll(begin(owner, None, faces=[[3, 6]]))
    assert (table.game.die, table.state.dice_left) == (6, (3, 6))
    assert move(table, 0).game.die == 3
    table = move(roll(begin(owner, None, faces=[[5, 1]], position="53,-1,-1,-1/1,-1,-1,-1 0 0")), 0)
    assert log(table) == [(0, 1, 0, "person"), (0, 5, None, "auto")]
    assert log(roll(begin(owner, None, faces=[[4, 2]]))) == [(0, 4, None, "auto"), (0, 2, None, "auto")]


@pytest.mark.parametrize(
    ("position", "end"),
    [
        (ONE_OUT, 6),
        ("48,-1,-1,-1/1,-1,-1,-1 0 0", 53),
        # The 2 captures if it is played first.
        ("1,-1,-1,-1/29,-1,-1,-1 0 0", 1),
        # Whichever is played leaves the other with no move.
        ("52,-1,-1,-1/1,-1,-1,-1 0 0", 52),
        (OPEN, 1),
    ],
)
def test_auto_move_plays_a_roll_only_if_every_order_gives_one_position(owner, position, end):
    table = roll(begin(owner, None, faces=[[2, 3]], position=position), auto_move=True)
    assert table.state.tokens[0][0] == end
    assert table.game.rolls == (0 if table.game.die else 2)


@pytest.mark.parametrize(("auto_move", "left"), [(True, ()), (False, (3,))])
def test_auto_move_plays_the_second_die_once_it_is_no_choice(owner, auto_move, left):
    table = roll(begin(owner, None, faces=[[2, 3]], position="1,-1,-1,-1/29,-1,-1,-1 0 0"))
    table = move(table, 0, automatic=Automatic(move=auto_move))
    assert table.state.dice_left == left
    assert undo(table).state.dice_left == (2, 3)


def test_undo_takes_back_one_die_at_a_time_and_the_same_dice_follow(owner):
    half = between_dice(owner, None)
    first = roll(wake(move(half, 1).game.id))
    back = undo(first)
    assert (back.state, back.game.die, audit.fault(back)) == (half.state, 2, "")
    back = undo(back)
    assert (back.state.dice_left, back.game.die, back.game.seat_rolls) == ((2, 3), 2, [0, 0])
    again = roll(wake(move(move(back, 1, die=2), 1).game.id))
    assert again.state.roll.dice == first.state.roll.dice
    assert sorted(step[:2] for step in log(again)) == sorted(step[:2] for step in log(first))


def test_on_one_device_both_dice_can_be_taken_back_until_the_next_roll(owner):
    table = move(move(roll(on_one_device(owner), die=(6, 6)), 0), 0)
    table = move(move(roll(table, die=(2, 3)), 0, die=3), 1)
    table = undo(table)
    assert (table.state.dice_left, audit.fault(table)) == ((2,), "")
    table = undo(table)
    assert (table.state.dice_left, table.state.sixes, table.game.undo_to) == ((2, 3), 1, None)
    table = roll(move(move(table, 0), 0), die=(1, 1))
    with refused(409, "undo_locked"):
        undo(table)


def test_a_computer_waits_for_a_take_back_although_the_second_die_was_no_choice(owner):
    table = roll(on_one_device(owner, "1,-1,-1,-1/29,-1,-1,-1 0 0", computers=[1]), die=(2, 3))
    table = move(move(table, 0), 0, pause="until_go")
    assert (table.state.turn, table.game.acts_at) == (1, None)


def test_the_clock_starts_again_for_the_second_die_and_then_plays_it(owner, other, time_machine):
    table = roll(begin(owner, other, faces=[[2, 3]], position=OPEN, turn_seconds=30, counts_at_once=True))
    time_machine.shift(20)
    table = move(table, 0, die=3)
    assert table.game.acts_at == timezone.now() + timedelta(seconds=30)
    time_machine.shift(30)
    table = wake(table.game.id)
    assert [(die, mover) for _seat, die, _token, mover in log(table)] == [(3, "person"), (2, "clock")]
    assert (table.state.turn, table.game.missed_turns, audit.fault(table)) == (1, [1, 0], "")


def test_the_clock_rolls_the_tries_that_are_left_as_one_missed_turn(owner, other, time_machine):
    table = roll(
        begin(owner, other, faces=[[1, 2, 3]], house=THREE_TRIES, turn_seconds=30, counts_at_once=True)
    )
    assert (table.state.try_number, table.may_auto_roll) == (2, True)
    time_machine.shift(30)
    table = wake(table.game.id)
    assert [step[3] for step in log(table)] == ["auto", "clock", "clock"]
    assert (table.state.turn, table.game.missed_turns) == (1, [1, 0])


def test_under_auto_roll_one_tap_makes_all_three_tries(owner, other):
    alone = roll(begin(owner, None, faces=[[1, 2, 6]], house=THREE_TRIES), automatic=Automatic(roll=True))
    assert (alone.game.version, alone.game.rolls, alone.game.die) == (1, 2, 6)
    # Under a clock only the first roll must be by hand, and the page asks for the others.
    timed = roll(begin(owner, other, faces=[[1, 2, 6]], house=THREE_TRIES, turn_seconds=30))
    assert roll(roll(timed, by_hand=False), by_hand=False).game.die == 6


def test_a_computer_that_covers_plays_the_die_that_is_left(owner, other, time_machine):
    table = between_dice(owner, other)
    time_machine.shift(120)
    table = wake(actions.cover(table.game.id, other, table.game.version).game.id)
    assert [(die, mover) for _seat, die, _token, mover in log(table)] == [(3, "person"), (2, "computer")]
    assert (table.state.turn, audit.fault(table)) == (1, "")


def test_someone_who_is_back_before_the_computer_has_played_finds_their_die(owner, other, time_machine):
    table = between_dice(owner, other)
    time_machine.shift(120)
    actions.cover(table.game.id, other, table.game.version)
    actions.come_back(table.game.id, owner)
    assert wake(table.game.id).state == table.state


def test_resigning_between_two_dice_leaves_no_die_and_a_record_that_holds(owner, other):
    table = load(actions.resign(between_dice(owner, other).game.id, owner).game.id)
    assert (table.game.winner, table.game.die, table.state.roll, audit.fault(table)) == (1, None, None, "")
    verify.check(table.record())


def test_a_computer_plays_the_die_of_someone_who_leaves(owner, other):
    table = between_dice(owner, other, None, position=OPEN_FOR_THREE)
    table = wake(actions.resign(table.game.id, owner).game.id)
    assert (log(table)[1][1::2], table.state.turn, audit.fault(table)) == ((2, "computer"), 1, "")


def test_computers_finish_a_long_game_in_several_changes(owner, other, monkeypatch):
    monkeypatch.setattr(commands, "MOST_COMPUTERS_STEPS", 5)
    table = begin(owner, other, None, position=OPEN_FOR_THREE)
    for person in owner, other:
        actions.resign(table.game.id, person)
    for steps in 6, 12:
        table = wake(table.game.id)
        assert (table.game.rolls, table.game.acts_at, audit.fault(table)) == (steps, timezone.now(), "")


def test_someone_who_is_back_during_a_long_run_of_computers_has_no_die_that_they_cannot_play(
    owner, other, monkeypatch, time_machine
):
    monkeypatch.setattr(commands, "MOST_COMPUTERS_STEPS", 1)
    table = begin(owner, other, faces=[[2, 3]])
    time_machine.shift(120)
    wake(actions.cover(table.game.id, other, table.game.version).game.id)
    table = actions.come_back(table.game.id, owner)
    assert (table.state.turn, table.game.die) == (1, None)


def test_a_slow_game_plays_rolls_and_tries_that_are_no_choice(owner, other):
    table = begin(owner, other, faces=[[2, 3], [6, 1]], position=ONE_OUT, turn_hours=24)
    assert (table.state.tokens[0][0], table.state.turn, table.state.dice_left) == (6, 1, (6, 1))
    # With no second token out, the 1 is no choice.
    assert log(move(table, 0))[2:4] == [(1, 6, 0, "person"), (1, 1, 0, "auto")]
    table = begin(owner, other, faces=[[1, 2, 6, 6]], house=THREE_TRIES, turn_hours=24)
    assert (table.game.rolls, table.state.turn, table.game.die) == (3, 0, 6)


def test_a_slow_game_reminds_of_the_second_die_and_then_plays_only_that(owner, other, time_machine):
    give_device(owner)
    table = between_dice(owner, other, turn_hours=24)
    time_machine.shift(timedelta(hours=18))
    assert wake(table.game.id).game.reminded_of == 1
    assert [alert.kind for alert in Alert.objects.filter(user=owner)] == ["reminder"]
    time_machine.shift(timedelta(hours=6))
    table = wake(table.game.id)
    assert [step[3] for step in log(table)] == ["person", "clock"]
    assert (table.state.turn, len(table.state.dice_left), table.game.missed_turns) == (1, 2, [1, 0])


def test_a_slow_games_position_is_shut_between_two_dice_and_on_six_arms(owner, other):
    position = "1,10,82,-1/56,10,-1,-1" + "/1,-1,-1,-1" * 3 + " 0 0"
    table = between_dice(owner, other, None, None, None, position=position, turn_hours=24)

    def check(text):
        fair_play.check(owner, from_text(table.state.rules, text + "/1,-1,-1,-1" * 3 + " 0 0"))

    with refused(409, "in_a_game"):
        check("10,4,-1/56,10,-1,-1")
    # On six arms, 56 is on the track.
    check("4,10,82,-1/82,10,-1,-1")


def test_a_hint_is_given_between_two_dice(owner):
    table = between_dice(owner, None)
    actions.hint(table.game.id, owner, table.game.version)
    assert load(table.game.id).game.assisted


def test_a_game_can_begin_with_a_chosen_roll_but_not_with_half_of_one(owner):
    setup = setups.custom(owner, TWO_DICE, 2, 4)
    table = starting.start_once(owner, replace(setup, start=from_text(TWO_DICE, OPEN + " r25 d25")))
    assert (load(table.game.id).state.dice_left, table.game.start) == ((2, 5), OPEN)
    assert audit.fault(move(move(table, 0, die=5), 1)) == ""
    with refused(400, "malformed"):
        starting.start(replace(setup, start=from_text(TWO_DICE, OPEN + " r25 d5 m")))


@pytest.mark.parametrize(
    ("played", "columns", "fault"),
    [
        (False, {"position": OPEN + " r26 d26"}, "The roll that waits"),
        (False, {"die": 3}, "does not lead"),
        (True, {"position": "4,10,-1,-1/1,10,-1,-1 0 0 r63 d6 m", "die": 6}, "does not lead"),
    ],
)
def test_the_audit_finds_a_waiting_die_that_is_wrong(owner, played, columns, fault):
    table = between_dice(owner, None) if played else roll(begin(owner, None, faces=[[2, 3]], position=OPEN))
    Game.objects.filter(id=table.game.id).update(**columns)
    assert fault in audit.fault(load(table.game.id))
