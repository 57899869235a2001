from datetime import timedelta

import pytest
from django.utils import timezone

from games.services import actions, audit, timers, uptime
from games.services.loading import load
from tests import starting
from tests.games.playing import refused, rig, roll, take_turn, wake

pytestmark = pytest.mark.usefixtures("_still")


@pytest.fixture
def _still(time_machine):
    time_machine.move_to(timezone.now(), tick=False)


@pytest.fixture
def time_out(time_machine):
    def time_out(table):
        time_machine.shift(30)
        return wake(table.game.id)

    return time_out


@pytest.fixture
def begun(duel):
    """A duel in which both have rolled, and Red is in turn."""
    return roll(roll(rig(duel, 1, 2, 6, 3)))


def play_own_turn(table):
    seat = table.state.turn
    while table.state.turn == seat:
        table = take_turn(table.game.id)
    return table


def test_one_task_plays_every_computer_and_a_second_delivery_does_nothing(owner):
    table = roll(rig(starting.against_computers(owner, "classic"), 1, 2, 3, 4))
    for _ in range(2):
        timers.wake(table.game.id, table.game.version)
    table = load(table.game.id)
    assert (table.game.rolls, table.state.turn, table.game.version, table.game.due_at) == (4, 0, 2, None)


def test_the_sweeper_queues_a_lost_turn_once_and_again_only_after_a_while(table, time_machine):
    roll(rig(table, 1))
    assert timers.sweep() == 0
    time_machine.shift(2)
    assert (timers.sweep(), timers.sweep()) == (1, 0)
    time_machine.shift(3)
    assert timers.sweep() == 1


def test_there_is_no_clock_against_a_computer(owner, time_out):
    assert time_out(starting.against_computers(owner, "duel")).game.version == 0


def test_the_clock_plays_a_whole_turn_after_30_seconds_and_marks_it(begun, time_machine):
    time_machine.shift(29)
    assert (timers.sweep(), wake(begun.game.id).game.rolls) == (0, 2)
    time_machine.shift(1)
    assert timers.sweep() == 1
    table = wake(begun.game.id)
    assert list(table.steps().values_list("die", "mover"))[2:] == [(6, "clock"), (3, "clock")]
    assert table.game.acts_at == timezone.now() + timedelta(seconds=30)


def test_the_clock_plays_the_die_that_was_already_rolled(begun, time_out):
    table = time_out(roll(begun))
    assert table.state.tokens[0].count(3) == 1
    assert audit.fault(table) == ""


def test_three_missed_turns_in_a_row_forfeit(begun, time_out):
    table = begun
    for _ in range(2):
        table = play_own_turn(time_out(table))
    table = time_out(table)
    assert (table.game.ending, table.game.winner, table.game.due_at) == ("forfeit", 1, None)


def test_playing_a_turn_starts_the_count_again(begun, time_out):
    table = begun
    for turn in [time_out, time_out, play_own_turn, time_out, time_out]:
        table = play_own_turn(turn(table))
    assert table.game.ending == ""


def test_a_game_that_both_have_left_is_void(begun, time_out):
    table = begun
    for _ in range(5):
        table = time_out(table)
    assert (table.game.ending, table.game.winner) == ("void", None)


def test_a_game_abandoned_before_both_have_rolled_is_void(duel, time_out):
    table = time_out(roll(rig(duel, 1)))
    assert (table.game.ending, [seat.result for seat in table.seats]) == ("void", ["", ""])


def test_the_clock_runs_while_the_site_is_up(begun, time_machine):
    for _ in range(16):
        uptime.beat()
        time_machine.shift(2)
    assert wake(begun.game.id).game.missed_turns == [1, 0]


@pytest.fixture
def overdue(owner, time_machine):
    table = starting.start("daily", [owner, None], closes_at=timezone.now() + timedelta(hours=1))
    time_machine.shift(3600)
    return table


def test_the_sweeper_expires_a_game_whose_time_is_up(overdue):
    assert timers.sweep() == 1
    assert wake(overdue.game.id).game.ending == "expired"


def test_an_action_that_beats_the_sweeper_finds_the_game_expired(overdue, owner):
    with refused(409, "game_over"):
        actions.resign(overdue.game.id, owner)
    assert load(overdue.game.id).game.ending == "expired"
