"""Positions and games under rules that the master does not know."""

import html
import re
from dataclasses import replace

import pytest

from core import task_queue
from games.engine.house import house_rules
from games.models import Game
from games.services import audit, setups
from games.services.loading import load
from games.services.starting import new_dice, start
from study.models import Review
from tests.accounts.signing import signed_in
from tests.games.playing import play_to_the_end

pytestmark = pytest.mark.django_db

NOT_READY = "The master is not ready for these rules."
TWO_DICE = "/analysis/?rules=two-dice&position=5,20/34,-1&die=6&second_die=3"
SIX_ARMS = "/analysis/?position=3,70/9,-1/5,-1/17,79/2,-1/11,-1&turn=5&near=5&die=6"


def follow(client, page, number):
    return client.get(html.unescape(re.findall(r'<li><a href="(/analysis/.*?)"', page.text)[number]))


@pytest.mark.parametrize(
    ("link", "moves"), [(TWO_DICE, 4), (SIX_ARMS, 2), ("/analysis/?rules=three-tries", 2)]
)
def test_the_analysis_board_lists_the_moves_with_no_figures(client, link, moves):
    page = client.get(link)
    assert (page.status_code, len(page.context["board"].moves), NOT_READY in page.text) == (200, moves, True)
    assert not re.search(r'class="(label |chance)', page.text)
    assert client.get(page.context["board"].link).context["board"].linked == page.context["board"].linked


def test_two_dice_are_played_one_at_a_time_and_no_game_starts_between_them(client):
    between = follow(client, client.get(TWO_DICE), 2)
    board = between.context["board"]
    assert (board.linked.state.tokens, board.linked.state.dice_left) == (((56, 20), (-1, -1)), (6,))
    assert 'id="play-on"' not in between.text
    for kept in ({}, {"keeps_die": "on"}):
        assert client.post("/analysis/play/", board.fields | {"seat": 0} | kept).status_code == 400
    after = follow(client, between, 0).context["board"].linked.state
    assert (after.tokens[0], after.turn, sorted(after.dice_left)) == ((56, 26), 1, [3, 6])


def test_passing_goes_through_the_three_tries(client):
    link, seen = "/analysis/?rules=three-tries&house=dice:2&position=-1,-1/5,9&die=2&second_die=4", []
    for _roll in range(3):
        link = client.get(link).context["board"].link_after_passing()
        state = client.get(link).context["board"].linked.state
        seen.append((state.turn, state.try_number))
    assert seen == [(0, 2), (0, 3), (1, 1)]


@pytest.mark.parametrize(("link", "dice"), [(TWO_DICE, (6, 3)), (SIX_ARMS, (6,))])
def test_a_game_is_played_on_from_the_position_with_its_dice_but_not_by_the_master(client, link, dice):
    board = client.get(link).context["board"]
    sent = board.fields | {"seat": board.linked.state.turn, "keeps_die": "on"}
    refused = client.post("/analysis/play/", sent | {"level": "master"})
    assert (refused.status_code, NOT_READY in refused.text, Game.objects.exists()) == (400, True, False)
    begun = load(client.post("/analysis/play/", sent).url.split("/")[2])
    assert (begun.state.tokens, begun.rolled.dice_left) == (board.linked.state.tokens, dice)


def test_other_rules_carry_the_tokens_to_the_other_board_and_back(client):
    sent = {"position": "4,52/56,50", "turn": 1, "die": 3, "rules": "classic", "seats": 5, "tokens": 2}
    larger = "4,78/-1,-1/82,50/-1,-1/-1,-1"
    assert f"position={larger}&turn=2&" in client.post("/analysis/rules/", sent).url
    back = sent | {"position": larger.replace("50", "70"), "turn": 2, "seats": 2}
    assert "position=4,52/56,50&turn=1&" in client.post("/analysis/rules/", back).url


def test_the_call_gives_a_move_and_no_chances_and_refuses_the_master(owner):
    client, line = (
        signed_in(owner),
        {"preset": "two-dice", "tokens": [[5, 56], [34, -1]], "turn": 0, "die": [6, 3]},
    )
    answer = client.post("/api/v1/analysis/", line, "application/json").json()
    assert answer == {"token": 0, "die": 3, "chances": None, "note": NOT_READY}
    refused = client.post("/api/v1/analysis/", line | {"level": "master"}, "application/json")
    assert (refused.status_code, refused.json()["code"]) == (400, "not_ready")


def test_a_finished_game_has_its_replay_and_dice_but_waits_for_no_review(owner, monkeypatch):
    rules = house_rules("two-dice", {"goal": 1, "head_start": 2}, seats=2, tokens=2)
    begun = start(replace(setups.custom(owner, rules, 2, 2), shared_dice=new_dice(bytes(32))))
    ended, client, queued = play_to_the_end(begun.game.id), signed_in(owner), []
    assert audit.fault(ended) == ""
    monkeypatch.setattr(task_queue, "after_commit", lambda *task, queue: queued.append(task))
    address = f"/games/{ended.game.id}/"
    page = client.get(f"{address}review/").text
    assert (NOT_READY in page, 'id="check-dice"' in page, "review/analysis/" in page) == (True, True, False)
    assert client.get(f"{address}review/analysis/").status_code == 409
    assert client.get(f"{address}review/try/").url == f"{address}review/"
    answer = client.get(f"/api/v1{address}review/")
    assert (answer.status_code, answer.json()["code"]) == (409, "not_ready")
    habits = client.get("/habits/").text
    assert ("1 game is left out" in habits, "hx-get" in habits) == (True, False)
    assert (queued, Review.objects.exists()) == ([], False)
    for step in range(4):
        assert client.get(f"{address}position/?step={step}", follow=True).status_code == 200
