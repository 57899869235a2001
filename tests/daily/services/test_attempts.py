import pytest
from django.db import IntegrityError

from core.refusals import Refusal
from daily.models import Attempt, Day
from daily.services import attempts, days, streaks
from games.computers import levels
from games.services.loading import load
from ludo_site.errors import status_of
from tests import starting
from tests.daily.playing import DAY, at, begin, board, finish, resign, win
from tests.games.playing import play_to_the_end, take_turn, wake


def test_a_second_try_gives_the_same_game_even_after_resigning(day, owner):
    game_id, is_new = attempts.play(owner, day)
    assert is_new
    resign(owner)
    assert attempts.play(owner, day) == (game_id, False)


def test_the_database_refuses_a_second_attempt(day, owner):
    begin(owner)
    with pytest.raises(IntegrityError):
        Attempt.objects.create(user=owner, day=day, game=starting.against_computers(owner, "quick").game)


def test_the_same_moves_give_everyone_the_same_game_and_result(day, owner, other):
    first, second = play_to_the_end(begin(owner)), play_to_the_end(begin(other))
    assert first.record() == second.record()
    attempt = Attempt.objects.get(user=owner)
    assert attempt.rolls == sum(step.seat == 0 for step in first.record().steps)
    assert attempt.distance == sum(56 - progress for progress in first.state.tokens[0])
    assert attempt.outcome == ("won" if first.game.winner == 0 else "lost")
    assert board() == [(1, "ada"), (1, "bram")]


def test_gold_stays_at_the_days_version_across_an_upgrade(day, owner, monkeypatch):
    monkeypatch.setitem(levels._CURRENT, "standard", 99)
    assert load(begin(owner)).seats[1].level_version == day.level_version != 99


def test_a_game_across_midnight_counts_for_its_own_day_and_leaves_the_new_one_open(day, clock, owner):
    clock.move_to(at(0, 23, 59))
    game_id = begin(owner)
    clock.move_to(at(1, 0, 1))
    assert attempts.play(owner, day) == (game_id, False)
    finish(game_id)
    assert board(day="2031-03-10") == [(1, "ada")]
    assert board() == []
    assert attempts.play(owner, days.find("today"))[1]


def test_yesterday_cannot_be_started_in_its_last_hour(day, clock, owner):
    clock.move_to(at(1, 0))
    with pytest.raises(Refusal) as refusal:
        attempts.play(owner, day)
    assert status_of(refusal.value) == 409
    assert not owner.seats.exists()


def test_a_game_unfinished_at_the_close_expires_and_ranks_with_the_resignations(day, clock, owner, other):
    game_id = begin(owner)
    take_turn(game_id)
    resign(other)
    clock.move_to(at(1, 1))
    assert wake(game_id).game.ending == "expired"
    assert board(day="2031-03-10") == [(1, "ada"), (1, "bram")]
    assert streaks.of(owner.id).best == 0


def test_a_win_that_is_stored_after_the_close_does_not_count(day, clock, owner):
    game_id = begin(owner)
    clock.move_to(at(1, 1))
    assert finish(game_id).outcome == "expired"


def test_the_archive_resumes_and_repeats_without_touching_boards_or_streaks(day, clock, owner):
    win(owner, 70)
    clock.shift(2 * DAY)
    first, is_new = attempts.play(owner, day)
    assert is_new
    assert attempts.play(owner, day) == (first, False)
    assert finish(first, 50) is None
    second, is_new = attempts.play(owner, day)
    assert is_new
    assert load(second).game.dice_id == Day.objects.get(date=day.date).dice_id
    assert [attempt.rolls for attempt in Attempt.objects.all()] == [70]
    assert streaks.of(owner.id) == streaks.Streaks(current=0, best=1)
