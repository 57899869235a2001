from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import tokens
from core import task_queue
from games import tasks
from games.services import audit, auto_roll
from games.services.loading import Automatic, load
from tests import starting
from tests.games.playing import move, refused, rig, roll, undo, wake

pytestmark = pytest.mark.usefixtures("_still")

BOTH = Automatic(roll=True, move=True)
TWO_OUT = "4,10,-1,-1/-1,-1,-1,-1 0 0"


@pytest.fixture
def _still(time_machine):
    time_machine.move_to(timezone.now(), tick=False)


@pytest.fixture
def post(client, owner, monkeypatch, time_machine, django_capture_on_commit_callbacks):
    """Act as the page does, and then run the task that this queued, when it is due."""
    sent = []
    monkeypatch.setattr(
        task_queue, "send", lambda task, *args, queue, countdown: sent.append((args, countdown))
    )
    client.force_login(owner)

    def post(game_id, action, **fields):
        with django_capture_on_commit_callbacks(execute=True):
            client.post(f"/games/{game_id}/{action}/", {"version": load(game_id).game.version, **fields})
        post.waited = None
        while sent:
            arguments, post.waited = sent.pop()
            time_machine.shift(post.waited)
            tasks.wake(*arguments)
        return load(game_id)

    return post


def movers(table):
    return [step.mover for step in table.steps()]


def test_the_computers_reply_rolls_up_to_the_next_choice_and_undo_returns_to_the_last(table, post):
    chosen = roll(rig(table, 3, 1, 2, position=TWO_OUT))
    table = post(table.game.id, "move", token=0, auto_roll="on")
    assert (movers(table), table.game.die, table.game.version) == (["person", "computer"], 2, 3)
    table = undo(table)
    assert (table.state, table.game.die) == (chosen.state, 3)


def test_turns_with_no_choice_go_by_in_one_change_of_limited_length(table, post):
    rig(table, 1, 2, 3, 4, 5, position="1,56,56,56/1,56,56,56 0 0")
    table = post(table.game.id, "roll", auto_roll="on", auto_move="on")
    assert table.game.version == 2
    assert auto_roll.MOST_STEPS < table.game.rolls < 2 * auto_roll.MOST_STEPS
    assert (table.may_auto_roll, set(movers(table))) == (True, {"auto", "computer"})


def test_with_auto_move_off_an_only_move_waits_for_the_player(table, post):
    rig(table, 1, 2, 6)
    table = post(table.game.id, "roll", auto_roll="on")
    assert (table.game.rolls, table.game.die, audit.fault(table)) == (2, 6, "")


def test_the_server_rolls_again_after_a_6_unless_that_would_end_a_take_back(owner, table):
    assert move(roll(rig(table, 6, 2, position=TWO_OUT)), 1, automatic=BOTH).game.die == 2
    daily = move(roll(rig(starting.start("daily", [owner, None]), 6, 2, position=TWO_OUT)), 1, automatic=BOTH)
    assert (daily.game.die, undo(daily).game.die) == (None, 6)


@pytest.mark.parametrize(("sent", "waited"), [("", 1.5), ("690", 2.19), ("999999", 4.5), ("-1", 1.5)])
def test_gold_waits_from_when_the_token_lands(owner, post, sent, waited):
    daily = roll(rig(starting.start("daily", [owner, None]), 5, 1, 2, position=TWO_OUT))
    daily = post(daily.game.id, "move", token=0, lands_in_ms=sent, auto_roll="on")
    assert (post.waited, daily.game.die) == (pytest.approx(waited), 2)


def test_the_api_never_rolls_for_a_player_who_has_auto_roll_on(client, owner, table):
    owner.auto_roll = True
    owner.save()
    roll(rig(table, 6, 2, position=TWO_OUT))
    answer = client.post(
        f"/api/v1/games/{table.game.id}/move/",
        {"version": 1, "token": 0},
        "application/json",
        headers={"Authorization": f"Bearer {tokens.issue(owner, 'test')}"},
    )
    assert (answer.json()["turn"], answer.json()["die"]) == (0, None)


def test_under_a_clock_it_adds_no_time_and_is_no_sign_that_someone_is_there(duel, time_machine):
    duel = rig(duel, 1, 2, 6, 3, 1)
    with refused(409, "by_hand"):
        roll(duel, by_hand=False)
    duel = roll(roll(duel, automatic=BOTH), automatic=BOTH)
    deadline = duel.game.acts_at
    assert (duel.game.rolls, duel.game.die, deadline) == (2, None, timezone.now() + timedelta(seconds=30))
    time_machine.shift(20)
    duel = roll(duel, automatic=BOTH, by_hand=False)
    assert (duel.game.die, duel.game.acts_at) == (6, deadline)
    time_machine.shift(10)
    duel = roll(wake(duel.game.id))
    assert (duel.state.turn, duel.game.missed_turns) == (0, [1, 0])
    with refused(409, "by_hand"):
        roll(duel, by_hand=False)
