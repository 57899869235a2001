import html
import json
import re
from functools import partial

import pytest
from django.urls import resolve, reverse
from django.utils import timezone

from accounts.models import User
from core import limits
from games.models import Game
from games.services import actions
from games.services.loading import load
from live.pages import Page
from live.parts import Shown
from tests import starting
from tests.games.playing import rig, roll, wake
from tests.parts import draw

HTMX = {"HX-Request": "true"}


def script(response):
    return json.loads(html.unescape(re.search(r'data-script="([^"]*)"', response.text)[1]))


@pytest.fixture
def page(client, owner, table):
    client.force_login(owner)
    return table.game.get_absolute_url()


def test_a_page_view_makes_no_guest_and_the_first_action_makes_one(client, table):
    for path in ["/", "/rules/", "/local/", table.game.get_absolute_url()]:
        assert client.get(path).status_code == 200
    assert not User.objects.filter(is_guest=True).exists()
    answer = client.post("/games/new/", {"mode": "quick", "level": "easy"})
    game = Game.objects.get(seats__user__is_guest=True)
    assert (answer.url, load(game.id).level) == (game.get_absolute_url(), "easy")
    home = client.get("/").text
    assert answer.url in home
    assert 'name="level" value="easy"' in home


def test_a_double_click_on_play_starts_one_game(client, db):
    assert len({client.post("/games/new/", {"mode": "classic"}).url for _ in range(2)}) == 1


@pytest.mark.parametrize("data", [{}, {"mode": "daily"}, {"mode": "quick", "level": "\x00"}])
def test_a_bad_mode_or_level_starts_nothing(client, db, data):
    assert client.post("/games/new/", data).status_code == 400
    assert not User.objects.exists()


def test_a_reload_between_roll_and_move_shows_the_same_die(client, page, table):
    rig(table, 6)
    client.post(f"{page}roll/", {"version": 0}, headers=HTMX)
    assert [script(client.get(page))["die"] for _ in range(2)] == [6, 6]


@pytest.mark.parametrize(
    ("action", "data", "notice"),
    [
        ("roll", {"version": 9}, "already moved on"),
        ("roll", {"version": "x"}, "could not understand"),
        ("roll", {"version": "9" * 5000}, "could not understand"),
        ("roll", {"version": 1, "die": 6}, "The server rolls"),
        ("roll", {"version": 1, "die": 7}, "could not understand"),
        ("roll", {}, "could not understand"),
        ("move", {"version": 1, "token": "x"}, "cannot move"),
        ("move", {"version": 1, "token": 1}, "cannot move"),
        ("move", {"version": 1}, "cannot move"),
        ("undo", {"version": 1}, "no move of yours"),
        ("go", {"version": 1}, "Nobody is waiting"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_refused_action_gets_the_current_board_and_a_notice(client, page, table, action, data, notice):
    roll(rig(table, 3, position="4,-1,-1,-1/-1,-1,-1,-1 0 0"))
    shown = script(client.post(f"{page}{action}/", data, headers=HTMX))
    assert notice in shown["notice"]
    assert (shown["version"], Game.objects.get().version) == (1, 1)


@pytest.mark.parametrize("action", ["roll", "resign"])
def test_a_page_that_is_behind_gets_the_steps_that_it_missed(client, page, table, action):
    roll(rig(table, 3))
    shown = script(client.post(f"{page}{action}/", {"version": 0}, headers=HTMX))
    assert [step["die"] for step in shown["steps"]] == [3]


def test_hints_and_the_analysis_board_share_one_budget(
    client, page, table, settings, monkeypatch, time_machine
):
    def notice_with_hint():
        version = Game.objects.get().version
        return script(client.post(f"{page}hint/", {"version": version}, headers=HTMX))["notice"]

    settings.LUDO_RATE_LIMITS = True
    monkeypatch.setitem(limits.LIMITS, "analysis", (2, 60))
    time_machine.move_to(timezone.now(), tick=False)
    board = reverse("analysis_board")
    roll(rig(table, 3, position="4,9,-1,-1/-1,-1,-1,-1 0 0"))
    assert (client.get(board).status_code, notice_with_hint()) == (200, "")
    assert client.get(board).status_code == 429
    time_machine.shift(60)
    assert [client.get(board).status_code for _look in range(2)] == [200, 200]
    assert "Too many requests" in notice_with_hint()
    moved = client.post(f"{page}move/", {"version": 2, "token": 0}, headers=HTMX)
    assert script(moved)["notice"] == ""
    assert resolve(f"{page}hint/").func.priority is resolve(board).func.priority


def test_a_watcher_gets_no_controls_and_a_notice_if_they_act(client, table):
    page = table.game.get_absolute_url()
    assert 'id="roll"' not in client.get(page).text
    assert "watching" in script(client.post(f"{page}resign/", headers=HTMX))["notice"]
    assert Game.objects.get().ending == ""


def test_the_board_works_as_plain_forms_without_scripts(client, page, table):
    rig(table, 6)
    assert "choose a token" in client.post(f"{page}roll/", {"version": 0}, follow=True).text
    assert "already moved on" in client.post(f"{page}roll/", {"version": 0}, follow=True).text
    assert "Try moving token 1." in client.post(f"{page}hint/", {"version": 1}, follow=True).text


def test_the_fragment_scripts_each_step_since_a_version_in_order(client, owner):
    table = starting.against_computers(owner, "classic")
    wake(roll(rig(table, 2, 6, 3, 1, 4)).game.id)
    client.force_login(owner)
    since = partial(draw, client, "board", table.game.id)
    assert [step["text"] for step in script(since(stamp="0"))["steps"]][:3] == [
        "You rolled 2. No move: you need a 6.",
        "Rusty rolled 6. Token 1 comes out.",
        "Rusty rolled 3. Token 1 moves on.",
    ]
    assert [step["seat"] for step in script(since(stamp="1"))["steps"]] == [1, 1, 2, 3]
    assert since(stamp="2").text == ""
    assert script(since(stamp="2?"))["steps"] == []


def test_the_pause_after_a_daily_choice_is_the_players_preference(client, owner):
    table = roll(rig(starting.start("daily", [owner, None]), 3, position="4,9,-1,-1/-1,-1,-1,-1 0 0"))
    client.force_login(owner)
    client.post("/accounts/preference/", {"name": "pause", "value": "until_go"})
    answer = client.post(f"/games/{table.game.id}/move/", {"version": 1, "token": 0}, headers=HTMX)
    assert "Goldie waits until you say go" in answer.text
    assert 'data-action="go"' in answer.text


def test_local_names_stay_text_everywhere(client, db):
    name = '<b x="1">{{ 2 }}&'
    page = client.post("/local/", {"rules": "duel", "seats": 4, "tokens": 2, "name0": name}).url
    answers = [client.post(f"{page}roll/", {"version": 0, "die": 1}, headers=HTMX)]
    assert script(answers[0])["steps"][0]["text"].startswith(f"{name} rolled 1")
    client.post(f"{page}resign/")
    answers += [client.get(page + path) for path in ["", "words/", "review/"]]
    for answer in answers:
        assert "<b x" not in answer.text
        assert html.escape(name) in answer.text


def test_a_bad_local_name_is_explained_and_the_other_names_are_kept(client, db):
    answer = client.post(
        "/local/", {"rules": "duel", "seats": 2, "tokens": 4, "name0": "x" * 21, "name1": "Jo"}
    )
    assert answer.status_code == 400
    assert "at most 20" in answer.text
    assert 'value="Jo"' in answer.text


def test_only_a_duels_players_can_react_and_only_with_the_fixed_reactions(client, duel, other, stranger):
    react = f"/games/{duel.game.id}/react/"
    client.force_login(other)
    assert client.post(react, {"reaction": "good_luck"}).status_code == 204
    assert client.post(react, {"reaction": "free text"}).status_code == 400
    client.force_login(stranger)
    assert client.post(react, {"reaction": "good_luck"}).status_code == 403
    assert Game.objects.get().version == 0


def test_a_board_is_drawn_from_a_notice_only_if_that_comes_next(duel, other, django_assert_num_queries):
    shown, page = Shown("board", (duel.game.id,)), Page(other, "en", "http", "testserver")
    first = roll(rig(duel, 3, position="4,10/-1,-1 0 0"))
    second = actions.move(duel.game.id, first.seat_in_turn.user, first.game.version, 0)
    with django_assert_num_queries(0):
        from_the_notice = shown.draw(page, str(first.game.version), second)
    read_again = shown.draw(page, str(first.game.version))
    one, other = (re.sub(r"clock&quot;:[\d.]+", "", each.html) for each in (from_the_notice, read_again))
    assert one == other
    assert shown.draw(page, str(second.game.version), first).html is None
    assert shown.draw(page, str(first.game.version - 2), first).stamp == str(second.game.version)
