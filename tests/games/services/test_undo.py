import random
from datetime import timedelta

import pytest
from django.utils import timezone

from games.engine.turns import movable
from games.models import Step
from games.services import actions, audit, timers
from games.services.loading import load
from tests import starting
from tests.games.playing import move, refused, rig, roll, take_turn, undo, wake

TWO_OUT = "4,10,-1,-1/-1,-1,-1,-1 0 0"


def test_undo_returns_to_the_choice_with_the_same_die_and_the_same_dice_follow(table):
    chosen = roll(rig(table, 3, 2, 5, position=TWO_OUT))
    later = roll(wake(move(chosen, 0).game.id))
    back = undo(later)
    assert (back.state, back.game.die, back.game.assisted) == (chosen.state, 3, True)
    assert back.game.version > later.game.version
    again = roll(wake(move(back, 1).game.id))
    assert [*again.steps().values_list("die", flat=True), again.game.die] == [3, 2, 5]
    assert Step.objects.exclude(taken_back_at=None).count() == 2


def test_undo_skips_what_auto_move_played_and_stops_at_the_start(table):
    table = move(roll(rig(table, 6, 2, 1)), 2)
    table = undo(wake(roll(table, auto_move=True).game.id))
    assert (table.game.rolls, table.game.die) == (0, 6)
    with refused(409, "undo_locked"):
        undo(table)


def test_a_computer_does_not_answer_a_move_that_was_taken_back(table):
    moved = move(roll(rig(table, 3, position=TWO_OUT)), 0)
    remade = move(undo(moved), 1)
    timers.wake(table.game.id, moved.game.version)
    assert load(table.game.id).game.version == remade.game.version
    assert wake(table.game.id).state.turn == 0


def test_a_table_read_before_an_undo_still_has_its_own_steps(table):
    before = move(roll(rig(table, 6)), 0)
    assert undo(before).steps().count() == 0
    assert before.steps().count() == 1


@pytest.mark.parametrize("seed", range(3))
def test_undo_at_any_moment_leaves_a_game_that_replays_from_its_log(owner, seed):
    rng = random.Random(seed)
    table = starting.start(
        "quick", [owner, None, None, None], shared_dice=starting.new_dice(bytes([seed]) * 32)
    )
    undone = 0
    for _ in range(150):
        if table.game.ending:
            break
        if table.game.undo_to is not None and rng.random() < 0.15:
            table, undone = undo(table), undone + 1
            assert audit.fault(load(table.game.id)) == ""
        elif table.game.die:
            table = move(table, rng.choice(movable(table.state, table.game.die)))
        else:
            table = take_turn(table.game.id)
    assert undone
    assert audit.fault(load(table.game.id)) == ""


def test_a_finished_game_is_final(table):
    table = move(roll(rig(table, 1, position="55,56,56,56/-1,-1,-1,-1 0 0")), 0)
    with refused(409, "game_over"):
        undo(table)


def test_a_duel_has_no_take_backs(duel):
    with refused(409, "undo_locked"):
        undo(move(roll(rig(duel, 6)), 0))


def test_a_local_move_can_be_taken_back_only_until_the_next_roll(owner):
    table = undo(move(roll(starting.local(owner), die=6), 0))
    assert (table.game.die, table.game.assisted) == (6, False)
    with refused(409, "undo_locked"):
        undo(roll(move(table, 1), die=6))


@pytest.fixture
def daily_choice(owner, settings, time_machine):
    settings.LUDO_TAKE_BACK_SECONDS = 1.5
    time_machine.move_to(timezone.now(), tick=False)
    return roll(rig(starting.start("daily", [owner, None]), 3, 2, position=TWO_OUT))


def test_gold_waits_after_a_real_choice_and_then_its_roll_locks_it(daily_choice, time_machine):
    table = move(daily_choice, 0)
    time_machine.shift(1.4)
    table = move(undo(wake(table.game.id)), 1)
    time_machine.shift(1.5)
    with refused(409, "undo_locked"):
        undo(wake(table.game.id))


def test_gold_does_not_wait_for_a_player_who_wants_no_pause(daily_choice):
    assert wake(move(daily_choice, 0, pause="none").game.id).game.rolls == 2


def test_gold_does_not_wait_after_a_forced_move(daily_choice):
    table = rig(daily_choice, position="4,4,-1,-1/-1,-1,-1,-1 0 0")
    assert wake(move(table, 0).game.id).game.rolls == 2


def test_gold_can_be_made_to_wait_until_the_player_says_go(daily_choice, owner, time_machine):
    table = move(daily_choice, 0, pause="until_go")
    time_machine.shift(timedelta(hours=1))
    assert (timers.sweep(), wake(table.game.id).game.rolls) == (0, 1)
    actions.go(table.game.id, owner, table.game.version)
    assert wake(table.game.id).game.rolls == 2
