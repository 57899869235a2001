import re

import pytest
from django.template import RequestContext, Template
from django.test import Client

from accounts.models import User
from games.computers.levels import RATINGS
from games.engine.board import HOME, STAR_SQUARES, YARD
from games.engine.rules import CLASSIC
from games.models import Beaten, Game
from games.services.loading import load
from study.services.lesson import TASKS
from tests import starting
from tests.games.playing import play_to_the_end

pytestmark = pytest.mark.django_db


def cue(page):
    return re.search(r'id="cue".*?>(.*?)</p>', page.text)[1]


def is_solved(page):
    return 'id="next"' in page.text


def offer(client):
    request = client.get("/about/").wsgi_request
    return Template('{% include "study/_offer_lesson.html" %}').render(RequestContext(request)).strip()


def test_each_task_shows_what_its_sentence_says():
    after = {task.key: next(iter(task.solutions.values())).after for task in TASKS}
    assert list(after) == ["out", "move", "capture", "safe", "column", "home"]
    assert (after["out"].tokens[0].count(YARD), after["out"].turn) == (3, 0)
    assert after["move"].tokens[0][0] == TASKS[1].die
    assert after["capture"].tokens[1] == (YARD,) * 4
    assert after["safe"].tokens[0][1] in STAR_SQUARES
    assert after["column"].board.has_turned_in(after["column"].tokens[0][0])
    assert after["home"].tokens[0].count(HOME) == 3


@pytest.mark.parametrize("task", TASKS, ids=lambda task: task.key)
def test_the_right_token_is_praised_and_any_other_gets_a_kind_word_and_another_try(client, task):
    for token in range(4):
        page = client.get(f"/learn/{task.key}/?token={token}")
        assert is_solved(page) == (token in task.solutions)
        if token in task.solutions:
            assert cue(page) == task.praise
        else:
            assert cue(page).startswith("Nearly!" if token in task.moves else f"Good try! Token {token + 1} ")
            assert re.findall(r'name="token" value="(\d)"', page.text) == list(map(str, task.moves))


def test_where_a_learner_is_told_to_try_the_other_token_there_is_just_one():
    with_a_wrong_move = [task for task in TASKS if task.moves != task.solutions]
    assert [(len(task.moves), len(task.solutions)) for task in with_a_wrong_move] == [(2, 1)] * 3


def test_every_task_can_be_skipped_and_none_makes_a_guest(client):
    path, steps = "/learn/", []
    while path != "/":
        page = client.get(path).text
        steps.append(re.search(r'aria-label="(Step .*?)"', page)[1])
        path = re.search(r'<a href="([^"]+)">Skip</a>', page)[1]
    assert steps == [f"Step {number} of 7" for number in range(1, 8)]
    assert not User.objects.exists()


@pytest.mark.parametrize(
    ("path", "status"), [("/learn/fly/", 404), ("/learn/?token=4", 400), ("/learn/home/?token=x", 400)]
)
def test_an_address_that_is_not_in_the_lesson_is_refused(client, path, status):
    assert client.get(path).status_code == status


def test_it_ends_in_one_classic_game_against_the_weakest_computer_which_counts_for_nothing(client):
    assert client.post("/learn/game/").url == client.post("/learn/game/").url
    loaded = load(Game.objects.get().id)
    assert (loaded.state.rules, loaded.level) == (CLASSIC, min(RATINGS, key=RATINGS.get))
    assert User.objects.get().is_guest
    play_to_the_end(loaded.game.id, "easy")
    assert "Play a whole game" in client.get(loaded.game.get_absolute_url()).text
    assert loaded.game.origin.results_row is None
    assert not Beaten.objects.exists()


@pytest.mark.parametrize(
    "answer",
    [
        lambda client: client.get("/learn/"),
        lambda client: client.post("/learn/dismiss/"),
        lambda client: client.post("/learn/dismiss/", headers={"HX-Request": "true"}),
    ],
)
def test_it_is_offered_until_it_is_opened_or_turned_down(client, answer):
    assert 'href="/learn/"' in offer(client)
    assert answer(client).status_code < 400
    assert offer(client) == ""
    assert not User.objects.exists()


def test_it_is_not_offered_to_someone_with_a_game(owner):
    client = Client()
    client.force_login(owner)
    assert offer(client)
    starting.against_computers(owner, "quick")
    assert offer(client) == ""
