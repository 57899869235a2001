"""A clock gives back the time that the site took from a player, and no more."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Delay
from games.services import actions, uptime
from games.services.loading import load
from tests.games.playing import rig, roll, wake

RECOVERY = uptime.RECOVERY.seconds


@pytest.fixture
def serve_for(db, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    uptime.beat(is_first=True)

    def serve_for(seconds):
        for _beat in range(seconds // uptime.BEAT_SECONDS):
            time_machine.shift(uptime.BEAT_SECONDS)
            uptime.beat()

    return serve_for


@pytest.fixture
def game_id(serve_for, duel):
    """A duel in which both have rolled."""
    return roll(roll(rig(duel, 1, 2, 3, 4))).game.id


def ago(seconds):
    return timezone.now() - timedelta(seconds=seconds)


def seconds_left(game_id):
    """Once the worker has looked at the game, and played no turn in it."""
    game = wake(game_id).game
    assert (game.rolls, game.missed_turns) == (2, [0, 0])
    return (game.acts_at - timezone.now()).total_seconds()


def has_run_out(game_id):
    return wake(game_id).game.missed_turns == [1, 0]


def test_a_slow_request_in_another_game_gives_no_time(game_id, serve_for):
    serve_for(10)
    uptime.beat({"anothergame1": ago(5)})
    serve_for(20)
    assert has_run_out(game_id)


def test_slow_requests_give_their_own_game_the_time_that_they_took_and_only_once(game_id, serve_for):
    serve_for(10)
    uptime.beat({game_id: ago(2)})
    serve_for(2)
    uptime.beat({game_id: ago(4)})
    serve_for(18)
    assert seconds_left(game_id) == 4
    serve_for(4)
    assert has_run_out(game_id)


def test_only_the_part_of_a_delay_within_the_turn_is_given_back(game_id, serve_for):
    serve_for(2)
    uptime.beat({game_id: ago(20)})
    serve_for(28)
    assert seconds_left(game_id) == 2


def test_no_clock_runs_out_during_an_overload_and_what_was_left_is_left_after_it(game_id, serve_for):
    serve_for(20)
    for _check in range(50):
        serve_for(2)
        uptime.beat({uptime.WHOLE_SITE: ago(2)})
        assert seconds_left(game_id) > 0
    assert Delay.objects.count() == 1
    serve_for(12)
    assert seconds_left(game_id) == 10 + RECOVERY - 12
    serve_for(2)
    assert has_run_out(game_id)


@pytest.mark.parametrize("back_up", [True, False])
def test_downtime_leaves_a_player_the_time_that_they_had(game_id, serve_for, time_machine, back_up):
    serve_for(10)
    time_machine.shift(600)
    if back_up:
        uptime.beat()
    assert seconds_left(game_id) == 20 + RECOVERY


def test_a_site_that_starts_again_gives_back_even_a_short_stop(game_id, serve_for, time_machine):
    serve_for(10)
    time_machine.shift(4)
    uptime.beat(is_first=True)
    serve_for(16)
    assert seconds_left(game_id) == 4 + RECOVERY


def test_downtime_after_a_clock_has_run_out_does_not_save_the_turn(game_id, serve_for, time_machine):
    serve_for(32)
    time_machine.shift(600)
    uptime.beat()
    assert has_run_out(game_id)


def test_old_delays_are_forgotten_unless_a_running_clock_needs_them(game_id, owner, serve_for, time_machine):
    serve_for(20)
    uptime.beat({game_id: ago(20)})
    serve_for(20)
    time_machine.shift(timedelta(days=3))
    uptime.beat()
    uptime.forget_old_delays()
    assert seconds_left(game_id) == 10 + RECOVERY
    actions.resign(game_id, owner)
    uptime.forget_old_delays()
    assert list(Delay.objects.values_list("game", flat=True)) == [uptime.WHOLE_SITE]


def test_a_late_worker_plays_one_missed_turn_and_the_next_player_gets_a_whole_clock(game_id, serve_for):
    serve_for(200)
    wake(game_id)
    game = wake(game_id).game
    assert (game.missed_turns, game.acts_at) == ([1, 0], timezone.now() + timedelta(seconds=30))


def test_only_running_games_with_a_clock_count_as_clocked(game_id, table, owner):
    roll(rig(table, 1))
    assert load(table.game.id).game.due_at
    assert uptime.clocked_games() == {game_id}
    actions.resign(game_id, owner)
    assert uptime.clocked_games() == set()
