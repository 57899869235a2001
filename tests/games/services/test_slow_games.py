from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Alert, User
from core import task_queue
from games import origins, personal_data
from games.engine import dice
from games.engine.house import house_rules
from games.engine.rules import CLASSIC
from games.engine.state import from_text
from games.engine.turns import choices
from games.models import Delay, Game, Uptime
from games.services import actions, audit, in_play, openings, setups, starting, timers, uptime
from games.services.loading import load
from players.services import deletion, pruning
from study.services import reviews
from tests import starting as live_games
from tests.accounts.devices import give_device
from tests.games.playing import move, refused, roll, take_turn, wake
from tests.games.slow import OPEN, OPEN_FOR_THREE, slow_game
from tests.lobby.sitting import guest

HOUR = timedelta(hours=1)


@pytest.fixture(autouse=True)
def _still(time_machine):
    time_machine.move_to(timezone.now().replace(microsecond=0), tick=False)


@pytest.fixture
def after(time_machine, monkeypatch):
    """Let hours pass, and then do what the sweeper and the worker would."""

    def send(task, game_id, version, queue):
        timers.wake(game_id, version)
        return True

    def after(hours, table):
        time_machine.shift(hours * HOUR)
        monkeypatch.setattr(task_queue, "send", send)
        timers.sweep()
        return load(table.game.id)

    return after


@pytest.fixture
def game(owner, other):
    give_device(owner), give_device(other)
    return slow_game(owner, other, rolls=(1, 1, 1, 2, 1), position=OPEN)


def alerts():
    return list(Alert.objects.values_list("user__username", "kind"))


def log(table):
    return list(table.steps().values_list("seat", "die", "mover"))


def test_it_starts_with_every_pass_and_forced_move_played_up_to_a_real_choice(owner, other):
    table = slow_game(owner, other, rolls=(2, 6, 6))
    assert log(table) == [(0, 2, "auto"), (1, 6, "auto")]
    assert (table.state.turn, table.game.die, table.game.acts_at) == (1, 6, timezone.now() + 24 * HOUR)
    with refused(409, "already_rolled"):
        roll(table)


@pytest.mark.parametrize("computer_seat", [0, 2])
def test_three_people_finish_a_game_and_each_is_stopped_and_alerted_only_for_real_choices(
    owner, other, stranger, time_machine, computer_seat
):
    players = [owner, other, stranger]
    for each in players:
        give_device(each)
    players.insert(computer_seat, None)
    table = slow_game(*players, tokens=2, hours=72)
    for _turn in range(1000):
        if table.game.ending:
            break
        if table.seat_in_turn.has_person:
            assert len(choices(table.state, table.game.die)) > 1
            assert table.game.acts_at == timezone.now() + 72 * HOUR
            assert alerts() == [(table.seat_in_turn.user.username, "turn")]
            time_machine.shift(5 * HOUR)
        else:
            assert alerts() == []
        table = load(take_turn(table.game.id).game.id)
    assert (table.game.ending, table.game.due_at, audit.fault(table), alerts()) == ("home", None, "", [])
    for step in table.steps().exclude(seat=computer_seat):
        is_a_choice = len(choices(from_text(CLASSIC, step.before), step.die)) > 1
        assert step.mover == ("person" if is_a_choice else "auto")


def test_a_game_gets_no_dice_that_would_end_it_as_it_starts(owner, other, monkeypatch):
    people = [setups.Person(owner), setups.Person(other)]
    rules = house_rules(house={"goal": 1}, seats=2, tokens=2)
    start = from_text(rules, "50,-1/-1,-1 0 0")
    seeds, first_rolls = [number.to_bytes(32) for number in range(3000)], [(0, 0), (1, 0), (0, 1)]
    wins_at_once, gives_a_choice = (
        next(seed for seed in seeds if [dice.seat_roll(seed, *each) for each in first_rolls] == wanted)
        for wanted in ([3, 1, 3], [6, 1, 1])
    )
    offered = iter([wins_at_once, gives_a_choice])
    monkeypatch.setattr(openings.secrets, "token_bytes", lambda size: next(offered))
    table = starting.start(setups.Setup(origins.CUSTOM, rules, people, 2, turn_hours=24, start=start))
    assert (table.game.dice.seed, table.game.die) == (gives_a_choice.hex(), 6)


def test_a_move_that_is_rolled_back_or_stale_changes_no_alert(game):
    with suppress(ZeroDivisionError), transaction.atomic():
        move(game, 0)
        assert alerts() == [("bram", "turn")]
        raise ZeroDivisionError
    assert alerts() == [("ada", "turn")]
    move(game, 0)
    with refused(409, "stale"):
        move(game, 1)
    alert = Alert.objects.get()
    assert (alert.page, alert.title) == (game.game.get_absolute_url(), "Your turn")
    assert alert.body == "Your game with ada waits for your move."


def test_one_reminder_replaces_the_alert_and_does_not_refuse_a_move_that_is_on_its_way(game, after):
    after(17.9, game)
    assert alerts() == [("ada", "turn")]
    after(0.1, game)
    assert alerts() == [("ada", "reminder")]
    Alert.objects.all().delete()
    assert wake(game.game.id).game.due_at == game.game.acts_at
    after(5, game)
    assert alerts() == []
    after(18, move(game, 0))
    assert alerts() == [("bram", "reminder")]


def test_another_players_leaving_gives_no_new_time_alert_or_reminder(owner, other, stranger, after):
    give_device(owner)
    table = after(19, slow_game(owner, other, stranger, rolls=(1,), position=OPEN_FOR_THREE))
    Alert.objects.all().delete()
    actions.resign(table.game.id, stranger)
    assert (after(1, table).game.acts_at, alerts()) == (table.game.acts_at, [])


@pytest.mark.parametrize("leave", [actions.resign, lambda game_id, user: actions.make_void(game_id)])
def test_the_alert_is_withdrawn_when_the_game_ends(game, other, leave):
    leave(game.game.id, other)
    assert alerts() == []


def test_the_game_goes_on_when_the_person_in_turn_deletes_their_account(owner, other, stranger):
    give_device(other)
    table = slow_game(owner, other, stranger, rolls=(1, 1), position=OPEN_FOR_THREE)
    with transaction.atomic():
        deletion.erase(owner)
    assert (wake(table.game.id).slow_turn, alerts()) == ((other.pk, 1), [("bram", "turn")])


def test_the_computer_plays_one_turn_even_the_first_and_the_third_in_a_row_forfeits(game, after):
    assert after(23.99, game).game.rolls == 0
    table = after(0.01, game)
    assert (log(table), table.game.die, alerts()) == ([(0, 1, "clock")], 1, [("bram", "turn")])
    table = move(after(24, move(table, 0)), 0)
    assert Alert.objects.get().body.endswith("Miss this turn, and you lose the game.")
    table = after(24, table)
    assert (table.game.ending, table.game.winner, audit.fault(table), alerts()) == ("forfeit", 1, "", [])
    assert [seat["choices"] for seat in reviews.work_out(table.game.id)["seats"]] == [0, 2]


def test_a_forced_move_is_no_miss_and_no_sign_of_presence_and_a_choice_is(owner, other, after):
    # Red's 2 is a choice. After it, only one of Red's tokens can play a 5, and both can play a 1.
    table = slow_game(owner, other, rolls=(2, 1, 5, 1, 1), position="52,20,56,56/4,-1,-1,-1 0 0")
    table = after(24, table)
    assert log(table) == [(0, 2, "clock"), (1, 1, "auto"), (0, 5, "auto"), (1, 1, "auto")]
    assert table.game.missed_turns == [1, 0]
    assert move(table, 1).game.missed_turns == [0, 0]


def test_a_game_that_everyone_has_left_is_void(game, after):
    for _turn in range(5):
        game = after(24, game)
    assert (game.game.ending, game.game.winner) == ("void", None)


def test_nobody_can_cover_or_take_back(game, other, after):
    table = after(23, game)
    with refused(409, "too_soon"):
        actions.cover(table.game.id, other, table.game.version)
    table = move(table, 0)
    with refused(409, "undo_locked"):
        actions.undo(table.game.id, table.seats[0].user, table.game.version)


@pytest.mark.parametrize("hours_down", [0.01, 5, 200])
def test_a_stop_gives_back_the_time_that_it_took_and_the_reminder_waits_too(
    game, after, time_machine, hours_down
):
    time_machine.shift(10 * HOUR)
    uptime.beat()
    time_machine.shift(hours_down * HOUR)
    uptime.beat(is_first=True)
    # From here on the site is serving.
    Uptime.objects.update(last_beat=timezone.now() + 1000 * HOUR)
    deadline = game.game.acts_at + hours_down * HOUR + uptime.RECOVERY
    assert load(game.game.id).game.acts_at == deadline
    assert (after(7.9, game).game.rolls, alerts()) == (0, [("ada", "turn")])
    assert (after(6, game).game.rolls, alerts()) == (0, [("ada", "reminder")])
    assert after(0.2, game).game.rolls == 1


def test_a_delay_is_kept_for_as_long_as_a_slow_turn_needs_it(owner, other, time_machine):
    table = slow_game(owner, other, hours=72)
    Delay.objects.create(began=timezone.now(), ended=timezone.now() + HOUR)
    time_machine.shift(60 * HOUR)
    uptime.forget_old_delays()
    assert load(table.game.id).game.acts_at == table.game.acts_at + HOUR


def test_slow_games_make_nobody_busy_and_are_not_among_the_running_clocks(owner, other, game):
    assert (in_play.timed_game(owner), in_play.game_to_call_to(owner)) == (None, None)
    duel = live_games.start("duel", [owner, other])
    slow_game(owner, other)
    assert (in_play.timed_game(owner), uptime.clocked_games()) == (duel.game, {duel.game.id})
    actions.resign(duel.game.id, owner)
    assert uptime.clocked_games() == set()


@pytest.mark.sqlite
def test_the_sweeper_and_the_heartbeat_read_only_their_own_indexes(db):
    with CaptureQueriesContext(connection) as made:
        timers.has_overdue(), timers.sweep(), uptime.clocked_games()
    with connection.cursor() as cursor:
        plans = [cursor.execute(f"EXPLAIN QUERY PLAN {query['sql']}").fetchone()[-1] for query in made]
    assert [plan.split("INDEX ")[1].split()[0] for plan in plans] == ["game_due", "game_due", "game_clocked"]


def test_a_lost_computers_turn_is_swept_before_a_backlog_of_slow_games(
    owner, other, table, time_machine, monkeypatch
):
    monkeypatch.setattr(timers, "SLOW_BATCH", 2)
    for _game in range(3):
        slow_game(owner, other)
    time_machine.shift(30 * HOUR)
    Game.objects.filter(id=table.game.id).update(due_at=timezone.now())
    sent = []
    monkeypatch.setattr(task_queue, "send", lambda task, game_id, version, queue: not sent.append(game_id))
    assert (timers.sweep(), timers.sweep(), sent[0], len({*sent})) == (3, 1, table.game.id, 4)


def test_a_guest_is_kept_while_their_slow_game_runs(owner):
    visitor = guest()
    table = slow_game(owner, visitor)
    User.objects.update(last_seen=timezone.now() - timedelta(days=400))
    pruning.prune()
    assert User.objects.filter(pk=visitor.pk).exists()
    actions.resign(table.game.id, owner)
    pruning.prune()
    assert not User.objects.filter(pk=visitor.pk).exists()


def test_the_badge_counts_only_the_slow_games_that_wait_for_the_player(owner, other, game, table):
    slow_game(owner, other, rolls=(1,), position=OPEN)
    assert (personal_data.badge(owner), personal_data.badge(other)) == (2, 0)
    assert [each["turn_hours"] for each in personal_data.export(other)["games"]] == [24, 24]


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_a_reminder_that_races_a_move_never_outlasts_it(owner, other, time_machine):
    give_device(owner), give_device(other)

    def at_once(work):
        try:
            barrier.wait(30)
            work()
        finally:
            connection.close()

    for _race in range(8):
        table, barrier = slow_game(owner, other, rolls=(1, 1), position=OPEN), Barrier(3)
        time_machine.shift(19 * HOUR)

        def remind(game=table.game):
            timers.wake(game.id, game.version)

        with ThreadPoolExecutor(3) as pool:
            list(pool.map(at_once, [remind, lambda table=table: move(table, 0), remind]))
        assert alerts() == [("bram", "turn")]
        assert Game.objects.get(id=table.game.id).due_at == timezone.now() + 18 * HOUR
        Alert.objects.all().delete()
