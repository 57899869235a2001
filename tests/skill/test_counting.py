from dataclasses import replace
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts.models import User
from daily.origins import ARCHIVE
from games.engine.house import house_rules
from games.engine.state import opening
from games.models import Ending, Game, Mover, Step
from games.services import actions, setups
from games.services.loading import load
from games.services.starting import start
from players.services import deletion, merging
from skill import judging, tasks
from skill.models import Performance, Scan, Skill
from skill.services import counting, scanning
from tests import starting
from tests.games.playing import wake
from tests.skill.playing import count_all, dice, play, played, rated, seeded

DAY = timedelta(days=1, minutes=1)


def later(by):
    return time_machine.travel(timezone.now() + by)


def test_good_choices_rate_above_bad_ones_with_the_same_dice_and_result(owner, other):
    played(owner, well=True, choices=12)
    played(other, well=False, choices=12)
    assert owner.skill.rating > other.skill.rating + 200
    assert (owner.skill.games, other.skill.games) == (1, 1)


def test_the_end_of_a_game_queues_its_count(owner, django_capture_on_commit_callbacks, monkeypatch):
    table, sent = play(seeded(owner)), []
    monkeypatch.setattr("core.task_queue.send", lambda task, *args, **_: sent.append((task, *args)))
    with django_capture_on_commit_callbacks(execute=True):
        actions.resign(table.game.id, owner)
    assert ("skill.tasks.count", table.seats[0].id) in sent
    tasks.count(table.seats[0].id)
    assert rated(owner) == 1


@pytest.mark.parametrize("leave", [actions.resign, actions.drop])
def test_leaving_a_badly_played_game_does_not_erase_it(owner, leave):
    played(owner, well=True)
    before = Skill.objects.get().rating
    leave(play(seeded(owner), well=False).game.id, owner)
    count_all()
    assert (rated(owner), Skill.objects.get().rating < before) == (2, True)


def test_both_players_of_a_forfeited_duel_are_rated(owner, other):
    table = play(starting.start("duel", [owner, other], shared_dice=dice()), choices=8)
    while not load(table.game.id).game.ending:
        with time_machine.travel(load(table.game.id).game.acts_at + timedelta(seconds=1)):
            wake(table.game.id)
    count_all()
    assert load(table.game.id).game.ending in (Ending.FORFEIT, Ending.VOID)
    assert (rated(owner), rated(other)) == (1, 1)
    assert sum(Performance.objects.values_list("choices", flat=True)) == 8


def test_an_abandoned_game_counts_after_a_day_and_only_once_if_it_is_then_finished(owner):
    tasks.catch_up()
    table = play(seeded(owner), choices=3)
    tasks.catch_up()
    assert not Performance.objects.exists()
    with later(timedelta(hours=12)):
        table = play(table, choices=1)
    for days, games in ((1, 0), (2, 1)):
        with later(days * DAY):
            tasks.catch_up()
            tasks.catch_up()
            assert rated(owner) == games
    assert Performance.objects.get().choices == 4
    with later(3 * DAY):
        actions.resign(play(table, choices=2).game.id, owner)
        count_all()
    assert (rated(owner), Performance.objects.get().choices) == (1, 6)


def test_a_game_that_ends_while_it_is_judged_as_abandoned_is_judged_again(owner, monkeypatch):
    table, judge = play(seeded(owner), choices=2), judging.judge

    def ends_meanwhile(*args):
        monkeypatch.undo()
        actions.resign(play(table, choices=1).game.id, owner)
        return judge(*args)

    monkeypatch.setattr(judging, "judge", ends_meanwhile)
    with later(DAY):
        scanning.scan()
        count_all()
        assert rated(owner) == 0
        count_all()
    assert Performance.objects.get().choices == 3


def test_a_hint_takes_a_game_out_even_if_it_was_counted_as_abandoned(owner):
    table = play(seeded(owner), choices=2, until_choice=True)
    with later(DAY):
        scanning.scan()
        count_all()
        assert rated(owner) == 1
        actions.hint(table.game.id, owner, table.game.version)
        actions.resign(table.game.id, owner)
        count_all()
    assert (rated(owner), Performance.objects.count()) == (0, 0)


def test_nothing_waits_for_a_game_that_was_running_at_the_upgrade_and_then_had_a_hint(owner):
    table = play(seeded(owner), choices=1, until_choice=True)
    scanning.scan()
    counting.count_overdue()
    actions.hint(table.game.id, owner, table.game.version)
    actions.resign(table.game.id, owner)
    with later(2 * counting.FIRST_WAIT):
        counting.count_overdue()
    assert not Performance.objects.exists()


def test_a_game_with_undo_does_not_count(owner):
    table = play(seeded(owner), choices=2)
    actions.undo(table.game.id, owner, table.game.version)
    actions.resign(table.game.id, owner)
    scanning.scan()
    assert not Performance.objects.exists()


@pytest.mark.parametrize("kind", ["one device", "past daily", "position", "unmeasured rules"])
def test_these_games_do_not_count(owner, kind):
    usual = setups.against_computers(owner, "one-opponent")
    setup = {
        "one device": setups.local(owner),
        "past daily": replace(usual, origin=ARCHIVE),
        "position": replace(usual, start=replace(opening(usual.rules, 2, 4), tokens=((3, 9, -1, -1),) * 2)),
        "unmeasured rules": setups.custom(owner, house_rules(house={"goal": 3}, seats=2), 2, 4),
    }[kind]
    actions.resign(start(setup).game.id, owner)
    scanning.scan()
    assert not Performance.objects.exists()


@pytest.mark.parametrize("mover", [Mover.CLOCK, Mover.COMPUTER])
def test_moves_that_were_made_for_a_player_are_not_theirs(owner, mover):
    table = play(seeded(owner), choices=2)
    Step.objects.filter(seat=0).update(mover=mover)
    actions.resign(play(table, choices=1).game.id, owner)
    count_all()
    assert Performance.objects.get().choices == 1


def test_a_game_with_no_real_choice_gives_no_rating(owner, table):
    actions.resign(table.game.id, owner)
    count_all()
    assert (rated(owner), Performance.objects.get().due_at) == (0, None)


def test_a_game_counts_once_whether_its_task_is_lost_or_comes_twice(owner):
    table = actions.resign(play(seeded(owner)).game.id, owner)
    tasks.catch_up()
    assert rated(owner) == 0
    with later(2 * counting.FIRST_WAIT):
        tasks.catch_up()
    first = Skill.objects.values().get()
    Scan.objects.all().delete()
    for task in (lambda: tasks.count(table.seats[0].id), tasks.catch_up, tasks.catch_up):
        task()
    assert (first["games"], Skill.objects.values().get()) == (1, first)


def test_a_game_that_cannot_be_judged_holds_up_no_other_and_is_tried_again(owner, other, monkeypatch):
    monkeypatch.setattr(counting, "TURN_SECONDS", 600)
    broken, _whole = (actions.resign(play(seeded(each), choices=2).game.id, each) for each in (owner, other))
    first = Step.objects.filter(game=broken.game, number=0)
    first.update(seat=1)
    with later(2 * counting.FIRST_WAIT):
        tasks.catch_up()
    assert (rated(owner), rated(other)) == (0, 1)
    first.update(seat=0)
    with later(2 * counting.RETRY):
        tasks.catch_up()
    assert rated(owner) == 1


def test_games_from_before_the_rating_count_a_few_at_a_time_and_in_their_order(owner, monkeypatch):
    for well in (False, True, True):
        played(owner, well=well, choices=3)
    expected = Skill.objects.values().get()
    Performance.objects.all().delete()
    Skill.objects.all().delete()
    monkeypatch.setattr(scanning, "BATCH", 2)
    monkeypatch.setattr(counting, "TURN_SECONDS", 600)
    counted = []
    for _turn in range(5):
        tasks.catch_up()
        counted.append(rated(owner))
    assert (counted, Skill.objects.values().get()) == ([0, 1, 2, 3, 3], expected)


def test_a_guest_brings_counted_and_waiting_games_but_not_one_against_the_account(owner):
    guest = User.objects.create(username="guest-1", is_guest=True)
    played(guest, choices=2)
    duel = play(starting.start("duel", [owner, guest], shared_dice=dice()), choices=8)
    actions.resign(duel.game.id, guest)
    count_all()
    assert (rated(guest), rated(owner)) == (2, 1)
    actions.resign(play(seeded(guest), choices=2).game.id, guest)
    merging.merge(guest, owner)
    assert rated(owner) == 2
    count_all()
    assert (rated(owner), Skill.objects.count()) == (3, 1)


def test_a_player_who_is_deleted_before_their_game_is_judged_leaves_nothing(owner, other):
    duel = play(starting.start("duel", [owner, other], shared_dice=dice()), choices=8)
    actions.resign(duel.game.id, owner)
    deletion.erase(owner)
    count_all()
    assert (Game.objects.count(), [row.user for row in Performance.objects.all()]) == (1, [other])
