"""No test here names a puzzle, since `make_puzzles` replaces the set."""

import json
import re
from importlib import import_module
from itertools import islice
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.forms import model_to_dict
from django.test import Client

from accounts.models import User
from games import explaining
from games.computers import advice
from games.computers import puzzles as finding
from games.computers.reasons import reason
from games.engine.turns import choices, movable
from games.models import Step
from players.services import deletion, export, merging
from study.models import Puzzle, PuzzleAnswer, Review
from study.presentation.puzzle import AnsweredPuzzle
from study.services import habits, puzzle_set, puzzles, reviews
from tests.accounts.signing import signed_in
from tests.games.computers.test_reasons import two
from tests.lobby.sitting import guest
from tests.study.playing import careless_game, resigned_after_a_blunder

SHIPPED = list(puzzle_set.shipped().values())


@pytest.fixture
def use_set(monkeypatch):
    return lambda chosen: monkeypatch.setattr(
        puzzle_set, "shipped", lambda: {each.id: each for each in chosen}
    )


def next_for(client, query=""):
    return puzzle_set.find(client.get(f"/api/v1/puzzles/next/{query}").json()["id"])


def send(client, puzzle, token):
    return client.post(f"/api/v1/puzzles/{puzzle.id}/", {"token": token}, "application/json")


def answer_some(user, count, is_right=True, kind=None):
    seen = []
    for _number in range(count):
        seen.append(puzzle := puzzles.progress_of(user).next_puzzle(kind))
        puzzles.answer(user, puzzle, puzzle.best if is_right else puzzle.lure)
    return seen


def test_a_new_site_has_over_500_puzzles_each_with_one_clear_move_and_a_reason():
    assert len(SHIPPED) >= 500
    tricky = 0
    for puzzle in SHIPPED:
        asked = advice.read_question(puzzle.position)
        state, die = asked.state, asked.die
        assert puzzle.id == finding.identity(state, die)
        assert [*puzzle.chances] == [str(token) for token in movable(state, die)]
        others = [puzzle.chances[str(token)] for token in choices(state, die) if token != puzzle.best]
        assert puzzle.chances[str(puzzle.best)] - max(others) >= 0.02
        assert puzzle.kind == reason(*two(state, die, puzzle.lure, puzzle.best)).kind != "position"
        tricky += finding.obvious_move(state, die) != puzzle.best
    assert tricky > len(SHIPPED) / 2


def wrong_answers(puzzle):
    asked = advice.read_question(puzzle.position)
    wrong = [token for token in choices(asked.state, asked.die) if token != puzzle.best]
    return {token: two(asked.state, asked.die, token, puzzle.best) for token in wrong}


def test_every_wrong_answer_gets_the_reason_and_the_kind_of_that_very_move():
    for puzzle in SHIPPED:
        for token, pair in wrong_answers(puzzle).items():
            shown = AnsweredPuzzle(puzzle, token)
            assert {int(each) - 1 for each in re.findall(r"[Tt]oken (\d)", shown.reason)} <= {
                token,
                puzzle.best,
            }
            assert shown.kind == reason(*pair).kind != "position"


def test_the_page_and_the_call_name_a_wrong_move_that_is_not_the_tempting_one(owner):
    kinds = (
        (puzzle, token, pair, reason(*pair).kind)
        for puzzle in SHIPPED
        for token, pair in wrong_answers(puzzle).items()
    )
    puzzle, token, pair, kind = next(each for each in kinds if each[-1] != each[0].kind)
    client = signed_in(owner)
    answer = send(client, puzzle, token).json()
    assert (answer["kind"], answer["reason"]) == (kind, explaining.sentence(*pair))
    assert f"{explaining.NAMES[kind]} · Difficulty" in client.get(f"/puzzles/{puzzle.id}/answer/").text


def test_stored_puzzles_and_reviews_get_the_kinds_of_their_positions(owner):
    (puzzle,) = answer_some(owner, 1)
    game = careless_game(owner).game
    whole = reviews.work_out(game.id)
    old = whole | {"mistakes": [each | {"kind": "goes_round"} for each in whole["mistakes"]]}
    assert old != whole
    Review.objects.update(data=old)
    Puzzle.objects.update(kind="position")
    for operation in import_module("study.migrations.0004_name_mistakes_again").Migration.operations:
        operation.code(apps, SimpleNamespace(connection=connection))
    assert (Review.objects.get().data, Puzzle.objects.get().kind) == (whole, puzzle.kind)


def test_the_calls_give_a_position_without_its_answer_and_then_judge_a_token(owner):
    client = signed_in(owner)
    asked = client.get("/api/v1/puzzles/next/").json()
    assert set(asked) == {"id", "position", "difficulty"}
    puzzle = puzzle_set.find(asked["id"])
    assert (asked["position"], next_for(client)) == (puzzle.position, puzzle)
    wrong = send(client, puzzle, puzzle.lure).json()
    assert (wrong["solved"], wrong["best"], wrong["chances"]) == (False, puzzle.best, puzzle.chances)
    assert "oken" in wrong["reason"]
    assert wrong["rating"] < puzzles.FIRST_RATING
    right = send(client, puzzle, puzzle.best).json()
    assert (right["solved"], right["rating"]) == (True, wrong["rating"])
    assert next_for(client) != puzzle


def test_either_of_two_tokens_that_stand_together_solves_it(owner):
    puzzle = next(
        each for each in SHIPPED if [*each.chances.values()].count(each.chances[str(each.best)]) > 1
    )
    twin = max(int(token) for token in puzzle.chances if puzzle.is_solved_by(int(token)))
    own = puzzle.position["tokens"][puzzle.position["turn"]]
    assert twin != puzzle.best
    assert own[twin] == own[puzzle.best]
    assert send(signed_in(owner), puzzle, twin).json()["solved"]


def test_a_bad_answer_is_refused_and_stores_nothing(owner):
    client, puzzle = signed_in(owner), next(each for each in SHIPPED if "3" not in each.chances)
    for token in (3, 4, -1, "0", True, None):
        assert send(client, puzzle, token).status_code == 400
    for token in ("3", "x", ""):
        assert Client().post(f"/puzzles/{puzzle.id}/answer/", {"token": token}).status_code == 400
    assert send(client, Puzzle(id="nosuchpuzzle"), 0).status_code == 404
    assert client.get("/api/v1/puzzles/next/?kind=luck").status_code == 400
    assert (PuzzleAnswer.objects.count(), Puzzle.objects.count(), User.objects.count()) == (0, 0, 1)


def test_none_is_repeated_while_unseen_ones_remain_and_then_the_oldest_comes_first(owner, use_set):
    use_set(few := SHIPPED[:: len(SHIPPED) // 12])
    seen = answer_some(owner, len(few), kind=few[0].kind)
    assert sorted(each.id for each in seen) == sorted(each.id for each in few)
    rating = puzzles.progress_of(owner).rating
    assert "You have answered every puzzle" in signed_in(owner).get("/puzzles/").text
    assert answer_some(owner, len(few), is_right=False) == seen
    assert puzzles.progress_of(owner).rating == rating


def test_they_get_harder_with_right_answers_and_easier_with_wrong_ones(owner):
    rising = [each.difficulty for each in answer_some(owner, 30)]
    falling = [each.difficulty for each in answer_some(owner, 20, is_right=False)]
    assert rising[0] + 300 < rising[14] < rising[29] - 100
    assert falling[-1] < falling[0] - 400


def test_the_weakest_kind_comes_from_reviews_or_else_from_wrong_answers(owner, monkeypatch):
    client = signed_in(owner)
    assert "Your weakest kind is not known yet" in client.get("/puzzles/?kind=weakest").text
    missed, reviewed = islice(dict.fromkeys(each.kind for each in reversed(SHIPPED)), 2)
    answer_some(owner, 2, is_right=False, kind=missed)
    assert next_for(client, "?kind=weakest").kind == missed
    monkeypatch.setattr(habits, "weakest_kind", lambda user: reviewed)
    assert next_for(client, "?kind=+Weakest").kind == reviewed
    page = client.get("/puzzles/?kind=weakest")
    assert f"Your weakest kind: {explaining.NAMES[reviewed]}." in page.text
    puzzle = page.context["shown"].puzzle
    answered = client.post(f"/puzzles/{puzzle.id}/answer/?kind=weakest", {"token": puzzle.best}, follow=True)
    assert 'href="/puzzles/?kind=weakest"' in answered.text


def test_a_visitor_sees_no_answer_until_they_give_one_which_makes_them_a_guest(client, db):
    page = client.get("/puzzles/")
    puzzle = page.context["shown"].puzzle
    assert not any(mark in page.text for mark in ('class="label ', 'best"', 'id="reason"'))
    assert not User.objects.exists()
    address = f"/puzzles/{puzzle.id}/answer/"
    assert client.get(address).url == f"/puzzles/{puzzle.id}/"
    for _tap in range(2):
        answered = client.post(address, {"token": puzzle.lure}, follow=True)
    assert "Not the best move" in answered.text
    assert answered.context["shown"].reason in answered.text
    assert PuzzleAnswer.objects.get().user.is_guest


def test_answers_ratings_and_links_outlive_the_set_that_they_came_from(owner, use_set):
    seen = answer_some(owner, 3)
    rating = puzzles.progress_of(owner).rating
    use_set([each for each in SHIPPED if each not in seen[:2]])
    assert puzzles.progress_of(owner).rating == rating
    assert seen[2] not in answer_some(owner, 5)
    assert "Right!" in signed_in(owner).get(f"/puzzles/{seen[0].id}/answer/").text
    assert Client().get(f"/puzzles/{seen[0].id}/").status_code == 200


def test_a_guests_answers_join_the_account_whose_own_stand(owner):
    visitor = guest()
    both, only_guests = answer_some(visitor, 2)
    puzzles.answer(owner, both, both.lure)
    merging.merge(visitor, owner)
    assert dict(PuzzleAnswer.objects.values_list("puzzle", "solved")) == {
        both.id: False,
        only_guests.id: True,
    }
    assert len(puzzles.progress_of(owner).answers) == 2


def test_answers_are_exported_with_their_positions_and_deleted_with_the_player(owner, other):
    (puzzle,) = answer_some(owner, 1)
    puzzles.answer(other, puzzle, puzzle.lure)
    exported = json.loads("".join(export.as_json(owner)))["puzzles"]
    assert exported["rating"] > puzzles.FIRST_RATING
    assert [(each["puzzle"], each["position"], each["token"]) for each in exported["answers"]] == [
        (puzzle.id, puzzle.position, puzzle.best)
    ]
    deletion.erase(owner)
    assert [each.user for each in PuzzleAnswer.objects.all()] == [other]


def test_the_admin_counts_a_puzzles_answers_and_finds_a_players(owner, other):
    (puzzle,) = answer_some(owner, 1)
    puzzles.answer(other, puzzle, puzzle.lure)
    client = signed_in(User.objects.create_superuser("boss"))
    listed = client.get(f"/admin/study/puzzle/?kind={puzzle.kind}&q={puzzle.id}").text
    assert '<td class="field-answered">2</td><td class="field-solved">1</td>' in listed
    assert client.get(f"/admin/study/puzzle/{puzzle.id}/change/").status_code == 200
    found = client.get("/admin/study/puzzleanswer/?q=+Bram").context["cl"].result_list
    assert [each.user for each in found] == [other]


def test_a_move_that_was_taken_back_does_not_name_a_stored_mistake(owner):
    game_id = resigned_after_a_blunder(owner)
    whole = reviews.work_out(game_id)
    assert whole["mistakes"]
    # After an Undo, the same step's number can have come with another position and die.
    undone = model_to_dict(Step.objects.get(game=game_id, number=0), exclude=["id", "game"])
    undone |= {"before": "-1,-1,-1,-1/7,-1,-1,-1 0 0", "token": None, "taken_back_in": 1}
    Step.objects.create(game_id=game_id, **undone)
    migration = import_module("study.migrations.0004_name_mistakes_again")
    migration.name_reviews_again(apps, SimpleNamespace(connection=connection))
    assert Review.objects.get().data == whole
