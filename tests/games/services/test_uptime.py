"""The clock under overload. test_timers.py has it under downtime."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.services import actions, uptime
from games.services.loading import load
from tests.games.playing import rig, roll, wake


@pytest.fixture
def serve_for(time_machine):
    time_machine.move_to(timezone.now(), tick=False)

    def serve_for(seconds):
        for _beat in range(seconds // uptime.BEAT_SECONDS):
            uptime.beat()
            time_machine.shift(uptime.BEAT_SECONDS)

    return serve_for


@pytest.fixture
def game_id(serve_for, duel):
    """A duel in which both have rolled."""
    return roll(roll(rig(duel, 1, 2, 3, 4))).game.id


def test_a_break_in_one_process_gives_a_whole_new_turn_though_others_went_on_serving(game_id, serve_for):
    serve_for(10)
    uptime.beat(after_a_break=True)
    serve_for(20)
    assert wake(game_id).game.missed_turns == [0, 0]
    serve_for(30)
    assert wake(game_id).game.missed_turns == [1, 0]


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
