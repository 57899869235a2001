import re
from importlib import import_module
from types import SimpleNamespace
from unittest import mock

import pytest
from django.apps import apps
from django.db import connection
from django.urls import resolve
from django.utils import timezone

from core import computing
from core.priorities import ANALYSIS
from games.computers import levels
from games.computers.review import WEIGHTS_VERSION, review
from games.engine import verify
from games.presentation.replay import Replay
from games.services import actions
from games.services.loading import load
from games.viewing import view_of
from study import tasks
from study.models import Review
from study.services import puzzle_set, reviews
from tests.accounts.signing import signed_in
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
        costly = [number for number in own if (data["steps"][number]["loss"] or 0) > data["error"]]
        costly.sort(key=lambda number: -data["steps"][number]["loss"])
        assert [int(number) for number in re.findall(r'data-show="(\d+)"', page)] == costly
        assert len(costly) > (0 if seat else 5)
    for query in ("seat=2", "seat=-1", "seat=blue"):
        assert client.get(f"/games/{finished.game.id}/review/?{query}").status_code == 404


def test_a_stored_review_with_no_verdict_is_worked_out_again_by_its_own_weights(
    client, finished, table, owner
):
    whole = review(finished.record(), weights=1)
    old = {name: whole[name] for name in ("start", "steps", "seats")}
    Review.objects.create(game=finished.game, weights_version=1, data=old, queued_at=timezone.now())
    complete = reviews.work_out(actions.resign(table.game.id, owner).game.id)
    migration = import_module("study.migrations.0003_redo_reviews_without_a_verdict")
    migration.forget_figures(apps, SimpleNamespace(connection=connection))
    assert Review.objects.get(game=table.game).data == complete
    call = f"/api/v1/games/{finished.game.id}/review/"
    assert client.get(call).status_code == 202
    tasks.review(finished.game.id)
    assert client.get(call).json()["steps"] == whole["steps"]
    assert Review.objects.values_list("weights_version", "data").get(game=finished.game) == (1, whole)


def test_only_the_views_of_the_analysis_priority_make_the_master_think(finished, owner, monkeypatch):
    reviews.work_out(finished.game.id)
    client, game = signed_in(owner), finished.game.get_absolute_url()
    puzzle, position = (
        next(iter(puzzle_set.shipped().values())),
        {"position": "4,-1/28,9", "seat": 0, "turn": 1},
    )
    thinks = mock.Mock(side_effect=AssertionError("The master was asked."))
    monkeypatch.setattr(levels, "move_chances", thinks)
    monkeypatch.setattr(computing, "run", thinks)
    paths = [game + part for part in ("review/", "review/analysis/", "review/try/?answer=1", "position/")]
    paths += [
        f"/api/v1{game}review/",
        "/habits/",
        "/players/ada/",
        "/puzzles/?kind=weakest",
        "/analysis/rules/",
    ]
    answers = [client.get(path) for path in [*paths, "/api/v1/puzzles/next/"]]
    answers.append(client.post(f"/puzzles/{puzzle.id}/answer/", {"token": puzzle.lure}, follow=True))
    answers.append(client.post(f"/api/v1/puzzles/{puzzle.id}/", {"token": puzzle.best}, "application/json"))
    answers.append(client.post("/analysis/play/", position | {"level": "master"}))
    assert {answer.status_code for answer in answers} == {200, 302}
    thinking = ["/analysis/", "/analysis/board/", "/api/v1/analysis/"]
    assert {resolve(path).func.priority for path in thinking} == {ANALYSIS}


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
