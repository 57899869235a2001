from contextlib import suppress

import pytest

from core import task_queue
from daily import tasks
from daily.models import Attempt, Day, Flag
from daily.services import grading
from games.computers import review
from study.models import Review
from study.services import reviews
from tests.daily.playing import DAY, begin, board, grade, lose, resign, skill_of, win
from tests.games.playing import play_to_the_end


@pytest.fixture
def queued(monkeypatch):
    sent = []
    monkeypatch.setattr(
        task_queue, "after_commit", lambda task, *args, queue, **_: sent.append((task, *args, queue))
    )
    return sent


def test_a_finished_attempt_is_graded_on_a_queue_of_its_own_and_its_review_agrees(day, owner, queued):
    game_id = play_to_the_end(begin(owner)).game.id
    attempt = Attempt.objects.get()
    assert ("daily.tasks.grade", attempt.id, "grades") in queued
    tasks.grade(attempt.id)
    attempt.refresh_from_db()
    assert attempt.grade_due is None
    reviewed = reviews.work_out(game_id)["seats"][0]
    assert 0 < attempt.accuracy == pytest.approx(reviewed["accuracy"], abs=0.1)
    assert (attempt.choices, attempt.agreed) == (reviewed["choices"], reviewed["agreed"])


def test_a_dailys_review_uses_the_weights_of_its_day(day, owner, monkeypatch):
    Day.objects.update(weights_version=1)
    attempt = resign(owner)
    Review.objects.create(game_id=attempt.game_id, weights_version=2, data={"verdict": "dice"})
    tasks.grade(attempt.id)
    monkeypatch.setattr(review, "WEIGHTS_VERSION", 99)
    assert "seats" in reviews.work_out(attempt.game_id)
    assert Review.objects.values_list("weights_version", flat=True).get() == 1


def test_a_game_resigned_before_any_choice_is_graded_with_no_accuracy(day, owner):
    tasks.grade(resign(owner).id)
    assert Attempt.objects.values_list("accuracy", "skill", "grade_due").get() == (None, None, None)


def test_one_version_of_the_weights_grades_a_whole_day(day, clock, owner, other, monkeypatch):
    used, first = [], review.WEIGHTS_VERSION
    monkeypatch.setattr(reviews, "skill", lambda game_id, seat, version: used.append(version) or skill_of(50))
    tasks.grade(win(owner).id)
    monkeypatch.setattr(review, "WEIGHTS_VERSION", first + 1)
    tasks.grade(win(other).id)
    clock.shift(DAY)
    tasks.grade(win(other).id)
    assert used == [first, first, first + 1]
    assert Day.objects.get(date=day.date).weights_version == first


def test_lost_gradings_are_caught_up_and_one_that_fails_blocks_no_other(
    day, clock, owner, other, queued, monkeypatch
):
    broken, _lost = win(owner), win(other)
    monkeypatch.setattr(grading, "BATCH", 1)
    monkeypatch.setattr(
        reviews, "skill", lambda game_id, seat, version: skill_of(80 / (game_id != broken.game_id))
    )
    queued.clear()
    tasks.grade_waiting()
    assert queued == []
    for _sweep in range(3):
        clock.shift(grading.FIRST_WAIT)
        tasks.grade_waiting()
        while queued:
            with suppress(ZeroDivisionError):
                tasks.grade(queued.pop()[1])
    assert board("skill") == [(1, "bram")]
    assert Attempt.objects.get(user=owner).grade_tries == 2


def test_equal_games_are_both_flagged_and_stay_on_the_board(day, owner, other, stranger):
    for user, rolls in [(owner, 60), (other, 60), (stranger, 61)]:
        grade(win(user, rolls), 80, choices=30)
    assert set(Flag.objects.values_list("attempt__user", "kind")) == {
        (owner.id, "same_moves"),
        (other.id, "same_moves"),
    }
    assert len(board()) == 3


def test_every_one_of_several_equal_games_is_flagged_in_whatever_order_they_end(day, owner, other, stranger):
    begin(other)
    begin(stranger)
    grade(win(owner), 80, choices=30)
    for attempt in [win(other), win(stranger)]:
        grade(attempt, 80, choices=30)
    assert Flag.objects.count() == 3


def test_short_or_resigned_games_that_match_are_not_flagged(day, clock, owner, other):
    for user in (owner, other):
        grade(win(user), 80, choices=19)
    clock.shift(DAY)
    for user in (owner, other):
        grade(resign(user), 80, choices=30)
    assert not Flag.objects.exists()


def test_agreeing_with_the_master_is_flagged_only_once_it_has_gone_on_for_long(day, clock, owner, other):
    for _day in range(3):
        assert not Flag.objects.exists()
        clock.shift(DAY)
        latest = grade(win(owner), 99, choices=40, agreed=39)
        grade(lose(other), 90, choices=40, agreed=35)
    flag = Flag.objects.get()
    assert (flag.attempt, flag.kind) == (latest, "too_good")
    assert "117 of 120" in flag.evidence
    assert board("skill")[0] == (1, "ada")
