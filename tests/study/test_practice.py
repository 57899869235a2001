"""Try again, and habits."""

import json
import re
from dataclasses import replace

import pytest
from django.test import Client

from games.engine.house import house_rules
from games.models import Game
from games.services import actions, setups
from games.services.starting import start
from players.services import deletion, export, merging
from study.models import Review
from study.services import habits, reviews
from tests import starting
from tests.accounts.signing import become_guest, hidden_fields, signed_in
from tests.games.computers.samples import position
from tests.games.playing import move, roll
from tests.study.playing import resigned_after_a_blunder


def blunder(user, rival=None):
    game_id = resigned_after_a_blunder(user, rival)
    reviews.work_out(game_id)
    # The review had to replay it from its position, but it is to count as an ordinary game.
    Game.objects.filter(id=game_id).update(start="")
    return game_id


@pytest.fixture
def ask(owner):
    game_id, client = blunder(owner), signed_in(owner)
    mistake = {"step": 0, "seat": 0, "kind": "misses_capture", "loss": 0.2, "chances": [0.5, 0.7, 0.4, None]}
    # As an earlier release stored it.
    stored = {name: value for name, value in Review.objects.get().data.items() if name != "error"}

    def ask(chances=mistake["chances"], more=None, **query):
        Review.objects.update(data=stored | (more or {}) | {"mistakes": [mistake | {"chances": chances}]})
        return client.get(f"/games/{game_id}/review/try/", query)

    return ask


def test_the_answer_is_hidden_until_it_is_found_or_asked_for(ask):
    for query, said in [
        ({}, "Find the best move with a 3."),
        ({"token": 0}, "Token 1 is the move from the game."),
        ({"token": 2}, "Token 3 is a mistake too."),
    ]:
        page = ask(**query).text
        assert said in page
        assert not re.search(r'class="[^"]*\b(best|played)\b|\d%|can capture', page)
    for query, said in [
        ({"token": 1}, "Yes, that is the best"),
        ({"answer": 1}, "Token 2 is the best move."),
    ]:
        page = ask(**query).text
        assert all(
            text in page for text in (said, "70.0%", "Token 2 can capture Goldie, who loses 8 squares.")
        )


@pytest.mark.parametrize(
    ("stored", "chance", "will_do"),
    [({}, 0.69, True), ({}, 0.689, False), ({"error": 0.02}, 0.68, True), ({"error": 0.02}, 0.679, False)],
)
def test_a_move_within_the_error_of_the_reviews_own_master_will_do(ask, stored, chance, will_do):
    page = ask([0.5, 0.7, chance, None], stored, token=2).text
    assert ("Good. Token 2 is only a little better." in page, "a mistake too" in page) == (
        will_do,
        not will_do,
    )


@pytest.mark.parametrize(("presses", "score"), [([1], 1), ([0, 1], 0), (["answer"], 0), ([2, "answer"], 0)])
def test_only_a_first_try_scores(ask, presses, score):
    page = ask()
    for press in presses:
        page = ask(
            **hidden_fields(page, "retry"), **({"answer": 1} if press == "answer" else {"token": press})
        )
    assert f"first try: {score} of 1" in ask(**hidden_fields(page, "retry"), done=1).text


@pytest.mark.parametrize(("first", "score"), [(-1, 0), (0, 0), (1, 1)])
def test_a_question_that_one_goes_back_to_scores_by_its_first_try(ask, first, score):
    page = ask(**hidden_fields(ask(first=first), "retry"), token=1)
    assert f"first try: {score} of 1" in ask(**hidden_fields(page, "retry"), done=1).text


def test_a_bad_address_is_refused_and_a_game_with_no_review_yet_leads_to_it(ask):
    queries = [{"token": 3}, {"token": 99}, {"token": "x"}, {"done": -1}, {"seat": 2}, {"done": 9**9}]
    assert [ask(**query).status_code for query in queries] == [400, 400, 404, 404, 404, 200]
    game_id = Review.objects.get().game_id
    Review.objects.all().delete()
    assert Client().get(f"/games/{game_id}/review/try/").url == f"/games/{game_id}/review/"


def test_a_mistake_with_a_partners_token_is_the_rollers(owner):
    rules = house_rules("teams", seats=4, tokens=2)
    late = position("56,56/40,56/2,24/-1,-1 0 0", rules)
    game_id = move(start(replace(setups.custom(owner, rules, 4, 2), start=late, first_die=3)), 0).game.id
    actions.resign(game_id, owner)
    seats = reviews.work_out(game_id)["seats"]
    assert [seat["by_choices"] for seat in seats[::2]] == pytest.approx([-seats[0]["lost"]] * 2, abs=1e-5)
    assert seats[0]["lost"] > seats[2]["lost"] == 0
    client = signed_in(owner)
    page = client.get(f"/games/{game_id}/review/").text
    assert "Token 2 can capture Rusty, who loses 41 squares. Moving token 2 also earns another roll." in page
    page = client.get(f"/games/{game_id}/review/try/").text
    assert "among the partner’s tokens" in page
    assert 'data-moving="2"' in page


def test_habits_are_the_owners_own_mistakes_and_only_the_owner_sees_them(owner, other):
    game_ids = [blunder(owner), blunder(owner, other)]
    page = signed_in(owner).get("/players/ada/").text
    assert re.findall(r'data-kind="(\w+)"', page) == ["misses_capture"]
    assert "2 times" in page
    assert all(f"/games/{game_id}/review/#step-0" in page for game_id in game_ids)
    assert (habits.weakest_kind(owner), habits.weakest_kind(other)) == ("misses_capture", None)
    assert "habits" not in signed_in(other).get("/players/ada/").text


def test_a_profile_has_its_latest_games_reviewed_a_few_at_a_time(owner):
    tables = [roll(starting.against_computers(owner, "one-opponent"), auto_move=True) for _game in range(3)]
    tables.append(roll(starting.local(owner), die=1))
    ids = [actions.resign(table.game.id, owner).game.id for table in tables]
    client = signed_in(owner)
    assert "0 of 3 so far" in client.get("/players/ada/").text
    assert not Review.objects.exists()
    assert client.get("/habits/?seen=0").status_code == 204
    assert set(Review.objects.values_list("game_id", flat=True)) == {ids[2], ids[1]}
    reviews.work_out(ids[2])
    assert "1 of 3 so far" in client.get("/habits/?seen=0").text
    for game_id in Review.objects.values_list("game_id", flat=True):
        reviews.work_out(game_id)
    assert "hx-get" not in client.get("/habits/?seen=1").text


def test_mistakes_follow_a_guest_into_an_account_are_exported_and_go_with_it(client, owner, other):
    guest = become_guest(client)
    blunder(guest)
    shared = blunder(guest, other)
    merging.merge(guest, owner)
    assert [len(habit.mistakes) for habit in habits.of(habits.latest_games(owner))] == [2]
    games = json.loads("".join(export.as_json(owner)))["games"]
    assert [game["review"]["mistakes"][0]["kind"] for game in games] == ["misses_capture"] * 2
    deletion.erase(owner)
    assert list(Review.objects.values_list("game_id", flat=True)) == [shared]
    assert "ada" not in json.dumps(Review.objects.get().data)
    assert "Your mistakes and habits" in Client().get("/privacy/").text
