import re

import pytest

from games.computers.review import WEIGHTS_VERSION, review
from games.engine import verify
from games.presentation.replay import Replay
from games.services import actions
from games.services.loading import load
from games.viewing import view_of
from study.models import Review
from study.services import reviews
from tests.games.playing import rig, roll, wake
from tests.study.playing import careless_game


@pytest.fixture
def finished(owner):
    return careless_game(owner)


@pytest.mark.parametrize("path", ["review/", "review/analysis/"])
def test_a_game_that_is_still_being_played_has_no_review(client, duel, path):
    assert client.get(f"/games/{duel.game.id}/{path}").status_code == 409
    assert not Review.objects.exists()


def test_a_review_is_queued_once_and_again_if_its_task_was_lost(
    client, finished, time_machine, django_capture_on_commit_callbacks
):
    def tasks_sent():
        with django_capture_on_commit_callbacks() as callbacks:
            assert client.get(f"/games/{finished.game.id}/review/analysis/").status_code == 204
        return len(callbacks)

    assert (tasks_sent(), tasks_sent()) == (1, 0)
    time_machine.move_to(Review.objects.get().queued_at + 2 * reviews.RETRY)
    assert tasks_sent() == 1


def test_the_page_has_every_mistake_of_any_seat_costliest_first(client, finished, owner):
    data = reviews.work_out(finished.game.id)
    assert Review.objects.get().weights_version == WEIGHTS_VERSION
    client.force_login(owner)
    for seat, query in enumerate(["", "?seat=1"]):
        page = client.get(f"/games/{finished.game.id}/review/{query}").text
        own = [step.number for step in finished.steps() if step.seat == seat]
        costly = [number for number in own if (data["steps"][number]["loss"] or 0) > 0.01]
        costly.sort(key=lambda number: -data["steps"][number]["loss"])
        assert [int(number) for number in re.findall(r'data-show="(\d+)"', page)] == costly
        assert len(costly) > (0 if seat else 5)
    for query in ("seat=2", "seat=-1", "seat=blue"):
        assert client.get(f"/games/{finished.game.id}/review/?{query}").status_code == 404


def test_an_old_review_keeps_its_figures_and_gains_the_new_ones_by_its_own_weights(client, finished):
    whole = review(finished.record(), weights=1)
    released = ("accuracy", "luck", "choices", "agreed", "mean_loss")
    seats = [{name: seat[name] for name in released} | {"luck": 0.123} for seat in whole["seats"]]
    old = {"start": whole["start"], "steps": whole["steps"], "seats": seats}
    Review.objects.create(game=finished.game, weights_version=1, data=old)
    answer = client.get(f"/api/v1/games/{finished.game.id}/review/").json()
    assert (answer["steps"], answer["verdict"]) == (whole["steps"], whole["verdict"])
    for got, expected in zip(answer["seats"], whole["seats"], strict=True):
        new = {name: expected[name] for name in ("accuracy", "start", "lost", "by_choices", "by_dice")}
        assert got == pytest.approx(new | {"luck": 0.123}, abs=1e-4)
    stored = Review.objects.get()
    assert (stored.weights_version, len(stored.data["mistakes"])) == (1, len(whole["mistakes"]))


def test_moves_that_the_clock_played_do_not_count_for_accuracy(duel, owner, time_machine):
    table = roll(roll(rig(duel, 1, 1, 6, 6, 2)))
    time_machine.move_to(table.game.acts_at)
    wake(table.game.id)
    actions.resign(table.game.id, owner)
    data = reviews.work_out(table.game.id)
    assert data["steps"][3]["best"] is not None
    assert (data["seats"][0]["accuracy"], data["mistakes"]) == (None, [])


def test_a_game_resigned_before_any_roll_can_be_reviewed(client, table, owner):
    actions.resign(table.game.id, owner)
    reviews.work_out(table.game.id)
    assert "before the first roll" in client.get(f"/games/{table.game.id}/review/").text


def test_each_seats_faces_are_counted_beside_the_expected_count(table, owner):
    table = load(roll(wake(roll(rig(table, 2, 5, 2)).game.id)).game.id)
    blue, gold = Replay(view_of(table, owner), list(table.steps())).tallies()
    assert (blue.counts, blue.expected, gold.counts) == ([0, 2, 0, 0, 0, 0], 2 / 6, [0, 0, 0, 0, 1, 0])


def test_the_downloaded_record_verifies(client, finished):
    answer = client.get(f"/games/{finished.game.id}/record/")
    assert answer["Content-Disposition"].startswith("attachment")
    verify.check(verify.read(answer.content))
