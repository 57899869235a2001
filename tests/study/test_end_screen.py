"""The review on the end screen, and its place in the queues."""

import pytest

from core import computing, limits, notices, task_queue
from games.services import actions
from study import tasks
from study.models import Review
from study.services import reviews
from tests import starting
from tests.accounts.signing import signed_in
from tests.games.playing import move, roll
from tests.ludo_site.histories import start_daily
from tests.parts import draw
from tests.study.playing import resigned_after_a_blunder


@pytest.fixture
def sent(monkeypatch):
    found = []
    for name in ("send", "after_commit"):
        monkeypatch.setattr(task_queue, name, lambda task, *args, queue, **_: found.append((task, queue)))
    return found


def test_only_a_player_who_is_looking_queues_the_review_and_then_gets_it(client, owner, sent, monkeypatch):
    game_id, own, topics = resigned_after_a_blunder(owner), signed_in(owner), []
    sent.clear()
    assert 'id="to-review"' in own.get(f"/games/{game_id}/").text
    draw(own, "review", game_id, state="hidden")
    draw(client, "review", game_id)
    assert sent == []
    for _tab in range(2):
        assert "Accuracy" not in draw(own, "review", game_id).text
    assert sent == [("study.tasks.review", "reviews")]
    monkeypatch.setattr(notices, "announce", topics.append)
    tasks.review(game_id)
    assert topics == [f"review:{game_id}"]
    accuracy = f"<b>{Review.objects.get().data['seats'][0]['accuracy']:.0f}</b>"
    for html in (draw(own, "review", game_id).text, own.get(f"/games/{game_id}/").text):
        assert f"Accuracy: {accuracy}" in html
        assert "As far as the game went" in html
    assert f"Accuracy: <bdi>ada</bdi> {accuracy}" in draw(client, "review", game_id).text


def test_past_the_limit_the_link_stays_and_nothing_is_queued(owner, settings, monkeypatch):
    game_id, settings.LUDO_RATE_LIMITS = resigned_after_a_blunder(owner), True
    monkeypatch.setitem(limits.LIMITS, "reviews", (0, 60))
    assert 'id="to-review"' in draw(signed_in(owner), "review", game_id).text
    assert not Review.objects.exists()


def test_a_game_that_could_be_a_copy_has_only_the_link_meanwhile(owner):
    daily, client = start_daily(owner), signed_in(owner)
    game_id = actions.resign(move(roll(starting.local(owner), die=6), 0).game.id, owner).game.id
    assert 'id="to-review"' in draw(client, "review", game_id).text
    assert not Review.objects.exists()
    reviews.work_out(game_id)
    assert "<small>" not in draw(client, "review", game_id).text
    actions.resign(daily, owner)
    assert "<small>" in draw(client, "review", game_id).text


def test_a_review_that_nobody_waits_for_any_more_gives_way_and_is_still_done(owner, sent, time_machine):
    left, stayed = (resigned_after_a_blunder(owner) for _game in range(2))
    client = signed_in(owner)
    for game_id in (left, stayed):
        draw(client, "review", game_id)
    time_machine.move_to(Review.objects.get(game=left).queued_at + 2 * reviews.GIVEN_UP)
    draw(client, "review", stayed)
    sent.clear()
    for game_id in (left, stayed):
        tasks.review(game_id)
    done = Review.objects.filter(data__isnull=False).values_list("game", flat=True)
    assert (list(done.all()), sent) == ([stayed], [("study.tasks.work_out", "slow")])
    tasks.work_out(left)
    assert done.count() == 2


def test_a_game_that_has_its_review_is_not_searched_again_for_a_grade(owner, monkeypatch):
    game_id = resigned_after_a_blunder(owner)
    searched = reviews.skill(game_id, 0, 2)
    reviews.work_out(game_id)
    monkeypatch.delattr(computing, "run")
    assert searched.items() <= reviews.skill(game_id, 0, 2).items()


def test_moves_come_before_reviews_and_reviews_before_slow_work():
    turns, awaited, slow = (task_queue.NICENESS.get(queue, 0) for queue in ("turns", "reviews", "slow"))
    assert turns < awaited < slow
