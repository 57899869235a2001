from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from core.refusals import Forbidden
from games.models import Abandonment, Delay
from games.origins import ORIGINS
from games.services import actions, cooldowns
from lobby.origins import TABLE
from players.services import merging
from tests import starting
from tests.games.playing import rig, roll, take_turn, wake
from tests.lobby.sitting import guest
from tournaments.origins import TOURNAMENT


@pytest.fixture(autouse=True)
def _still(time_machine):
    time_machine.move_to(timezone.now(), tick=False)


@pytest.fixture
def play(time_machine):
    def play(table, absent=(0,), turns=1000):
        """The absent seats let the clock run, this many times or to the end."""
        while not table.game.ending and turns:
            if table.state.turn in absent:
                time_machine.shift(table.game.turn_time)
                table, turns = wake(table.game.id), turns - 1
            else:
                table = take_turn(table.game.id)
        return table

    return play


def begun(*people, **changes):
    return roll(roll(rig(starting.start("duel", people, **changes), 1, 2)))


def counted():
    return list(Abandonment.objects.values_list("user__username", flat=True))


def minutes_to_wait(user):
    cooldown = cooldowns.of(user)
    return (cooldown.until - timezone.now()) / timedelta(minutes=1) if cooldown else 0


def test_the_first_game_is_free_and_each_after_it_brings_a_longer_wait(owner, other, play):
    waits = []
    for _game in range(8):
        assert play(begun(owner, other)).game.ending == "forfeit"
        waits.append(minutes_to_wait(owner))
    assert (waits, minutes_to_wait(other)) == ([0, 2, 5, 15, 30, 60, 120, 120], 0)


def test_the_refusal_says_why_and_for_how_long_and_then_ends(owner, other, play, time_machine):
    for _game in range(3):
        play(begun(owner, other))
    time_machine.shift(61)
    with pytest.raises(Forbidden) as refused:
        cooldowns.check(owner)
    assert (refused.value.code, refused.value.retry_after) == ("cooldown", 239)
    assert all(part in refused.value.detail for part in ("3 recent games", "in 4 minutes", "resign"))
    time_machine.shift(239)
    assert cooldowns.of(owner) is None


def test_never_rolling_counts_though_the_game_is_void(duel, play):
    assert (play(roll(rig(duel, 1)), absent=[1]).game.ending, counted()) == ("void", ["bram"])


def test_letting_the_clock_run_again_and_again_counts_once_with_no_forfeit(owner, other, play):
    table, seen = begun(owner, other), []
    for _round in range(4):
        table = play(table, turns=2)
        seen.append(len(counted()))
        for seat in (1, 0):
            while table.state.turn == seat:
                table = take_turn(table.game.id)
    assert (seen, table.game.ending) == ([0, 0, 1, 1], "")


def test_resigning_never_counts(owner, other, play):
    actions.resign(starting.start("duel", [owner, other]).game.id, owner)
    actions.resign(play(begun(owner, other), turns=2).game.id, owner)
    assert counted() == []


@pytest.mark.parametrize("whole_site", [True, False])
def test_a_game_that_the_site_kept_waiting_never_counts(owner, other, play, time_machine, whole_site):
    table, now = begun(owner, other), timezone.now()
    Delay.objects.create(
        game="" if whole_site else table.game.id, began=now, ended=now + timedelta(seconds=5)
    )
    assert (play(table).game.ending, counted()) == ("forfeit", [])


def test_a_game_that_everyone_has_left_does_not_count(owner, other, play):
    assert (play(begun(owner, other), absent=[0, 1]).game.ending, counted()) == ("void", [])


def test_private_tables_and_slow_games_do_not_count(owner, other, play):
    private = play(begun(owner, other, origin=TABLE))
    slow = play(starting.start("duel", [owner, other], turn_seconds=None, turn_hours=24), absent=[0, 1])
    assert (private.game.ending, bool(slow.game.ending), counted()) == ("forfeit", True, [])


def test_missing_a_public_tournament_does_not_count_but_walking_out_of_it_does(
    owner, other, play, monkeypatch
):
    public = replace(TOURNAMENT, key="public", with_strangers=True)
    monkeypatch.setitem(ORIGINS, public.key, public)
    play(starting.start("duel", [owner, other], origin=public))
    assert counted() == []
    play(begun(owner, other, origin=public))
    assert counted() == ["ada"]


def test_old_games_stop_counting_and_are_then_forgotten(owner, other, play, time_machine):
    for _game in range(4):
        play(begun(owner, other))
    time_machine.shift(timedelta(days=3, hours=3))
    play(begun(owner, other))
    assert minutes_to_wait(owner) == 0
    cooldowns.forget_old()
    assert counted() == ["ada"]


def test_signing_in_does_not_end_a_guests_wait(owner, other, play):
    visitor = guest()
    for _game in range(2):
        play(begun(visitor, other))
    merging.merge(visitor, owner)
    assert (minutes_to_wait(owner), User.objects.filter(is_guest=True).exists()) == (2, False)
