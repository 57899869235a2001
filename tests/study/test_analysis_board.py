import html
import json
import random
import re

import pytest
from django.http import QueryDict
from django.test import Client

from core import limits
from games.computers import advice
from games.computers.master.options import Options
from games.engine.house import PRESETS, house_rules
from games.engine.rules import CLASSIC, DUEL, FACES
from games.engine.state import from_text, opening
from games.engine.turns import next_steps, play, with_die
from games.models import Game
from games.services import actions, audit
from games.services.loading import load
from players.views.profiles import results_by_mode
from study import position_links
from study.services import reviews
from study.services.positions import LinkedPosition
from tests.accounts.signing import signed_in
from tests.games.playing import play_to_the_end

pytestmark = pytest.mark.django_db

LINE = {"rules": "classic", "tokens": [[4, -1], [28, 9]], "turn": 0, "sixes": 0, "die": 6, "level": "master"}
LINK = "/analysis/?position=4,-1/28,9&die=6"


def text_of(response):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def ask(user, line, **headers):
    return signed_in(user).post("/api/v1/analysis/", line, "application/json", headers=headers)


def test_the_call_answers_as_advise_does_and_the_page_draws_the_same_chances(client, owner):
    answer = ask(owner, LINE).json()
    assert answer == advice.answer(json.dumps(LINE).encode())
    labels = re.findall(r'class="label .*?<text y="9">(.*?)%', client.get(LINK).text)
    assert labels == [f"{100 * chance:.1f}" for chance in answer["chances"].values()]
    assert len(labels) == 2


@pytest.mark.parametrize(
    "change", [{"die": 7}, {"tokens": "4,-1"}, {"rules": "chess"}, {"turn": True}, {"six": 1}]
)
def test_the_call_names_the_field_of_a_bad_line(owner, change):
    answer = ask(owner, LINE | change)
    assert (answer.status_code, answer.json()["code"]) == (400, "malformed")
    assert next(iter(change)) in answer.json()["detail"]


@pytest.mark.parametrize(
    ("query", "why"),
    [
        ("position=4,-1/30,9", "Blue and Gold share a square that is not safe."),
        ("rules=duel&position=4,0,0,0/30,9,9,9", "Red and Violet share a square"),
        ("position=4,-1/56,56", "Gold has already won"),
        ("rules=hunter&position=52,-1/28,9", "Blue is in the home column or home, but"),
        ("rules=family&house=goal:1&position=3,4/56,2/5,6", "Red has finished, so exactly 1 must be home"),
        ("rules=family&position=3,4/56,56/5,6&turn=1", "Red has already taken a place"),
        (
            "rules=duel&position=9,0,0,0/1,1,1,1&sixes=1&turn_start=0,0,0,0/1,1,1,1",
            "The 6s of this turn cannot",
        ),
    ],
)
def test_an_impossible_position_is_drawn_with_the_reason_and_no_chances(client, query, why):
    page = client.get(f"/analysis/?{query}")
    assert page.status_code == 200
    assert why in text_of(page)
    assert 'data-token="1-1"' in page.text
    assert 'class="label' not in page.text
    assert 'id="play-on"' not in page.text
    refused = client.post("/analysis/play/", QueryDict(f"{query}&seat=0").dict())
    assert (refused.status_code, why in text_of(refused)) == (400, True)
    assert not Game.objects.exists()


def test_the_call_explains_an_impossible_position_with_the_colours_of_the_callers_language(owner):
    answer = ask(owner, LINE | {"tokens": [[4, -1], [30, 9]]}, accept_language="es")
    assert (answer.status_code, answer.json()["code"]) == (400, "impossible_position")
    assert "Azul" in answer.json()["detail"]


@pytest.mark.parametrize(
    ("tokens", "said"),
    [
        ([[4, 99], [28, 9]], "Each progress in tokens must be a whole number from -1 to 56."),
        ([[4, -1]], "the number of seats in tokens must be one of: 2, 3, 4."),
        ([[4, -1], [28]], "Every seat in tokens must have the same number of tokens, one of: "),
    ],
)
def test_the_call_says_what_is_wrong_with_tokens(owner, tokens, said):
    answer = ask(owner, LINE | {"tokens": tokens})
    assert (answer.status_code, answer.json()["code"]) == (400, "malformed")
    assert said in answer.json()["detail"]
    assert said not in ask(owner, LINE | {"tokens": tokens}, accept_language="es").json()["detail"]


@pytest.mark.parametrize(
    "query",
    [
        *["position=<b>", "position=4,-1/28", "position=4,99/1,2", "position=4,57/1,2", "position=1,2"],
        *[
            "position=1,2/3,4/5,6/7,8/9,9/0,0/0,0",
            "position=1/2",
            "position=4,-1/28,9&seats=3",
            "position=%00",
        ],
        *["turn=2", "near=3", "die=0", "die=x", "sixes=3", "rules=family&captured=3", "captured=x"],
        *["rules=chess", "house=goal:9", "rules=duel&position=1,2/3,4", "rules=teams&position=1,2/3,4"],
        "rules=duel&sixes=1&turn_start=1",
        *["rules=two-dice&second_die=7", "rules=two-dice&played=6&bonus=x", "rules=party&seats=5&turn=5"],
    ],
)
def test_a_broken_link_says_so_and_leaves_a_board_to_use(client, query):
    page = client.get(f"/analysis/?{query}")
    assert page.status_code == 400
    assert "That link does not hold a position." in page.text
    assert 'id="editor"' in page.text
    assert client.get(f"/analysis/board/?{query}").status_code == 400
    assert client.get(f"/analysis/rules/?{query}").status_code in (200, 400)


@pytest.mark.parametrize("tokens", ["4,-1/28,0 1 0", "4,-1/2 8,9"])
def test_numbers_with_a_space_between_them_are_not_read_as_one(client, tokens):
    page = client.get("/analysis/", {"position": tokens})
    assert (page.status_code, "a space between two numbers" in page.text) == (400, True)


def test_the_call_and_the_page_honour_a_preset(client, owner):
    line = {"preset": "nordic", "tokens": [[4, -1], [28, 9]], "turn": 0, "die": 1}
    assert list(ask(owner, line).json()["chances"]) == ["0", "1"]
    board = client.get("/analysis/?preset=nordic&position=4,-1/28,9&die=1").context["board"]
    assert [move.token for move in board.position.moves] == [0, 1]
    assert ask(owner, line | {"tokens": [[4, -1], [30, 9]]}).json()["code"] == "impossible_position"


def test_a_move_as_good_as_the_best_shows_no_minus_sign(client, monkeypatch):
    monkeypatch.setattr(Options, "own", lambda options, plan: [0.5, 0.4999][plan[0].token])
    page = client.get(LINK).text
    assert re.findall(r"<small><bdi[^>]*>(.*?)<", page) == ["0.0"]


def test_a_link_as_people_retype_it_gives_the_same_position(client):
    retyped = client.get("/analysis/?rules=Classic+&position=+4,+-1+/+28,9&die=6+&fbclid=x")
    assert retyped.context["board"].linked == client.get(LINK).context["board"].linked


def test_every_position_of_a_game_under_any_rules_comes_back_from_its_link():
    chance = random.Random(1)
    sizes = [
        (CLASSIC, 3, 2),
        (DUEL, 2, 4),
        *((house_rules(name, seats=4, tokens=2), 4, 2) for name in PRESETS),
    ]
    taking_back = house_rules("hunter", {"third_six": "takes-back"}, seats=2, tokens=3)
    everything = {"dice": 2, "tries": 3, "third_six": "takes-back", "goal": 1}
    sizes += [(taking_back, 2, 3), (house_rules("hunter", everything, seats=6, tokens=2), 6, 2)]
    for rules, seats, tokens in sizes:
        state = opening(rules, seats, tokens)
        while not state.is_over:
            linked = LinkedPosition.with_dice(state, chance.choices([*FACES, 6, 6], k=2), 1)
            is_half_passed = state.roll and not state.roll.moved
            if (state.sixes or chance.random() < 0.1) and not is_half_passed:
                link = position_links.link(linked)
                form = position_links.PositionForm(QueryDict(link.partition("?")[2]))
                assert form.is_valid(), (link, form.errors)
                assert told(form.position.checked()) == told(linked)
            state = with_die(linked.state, linked.die)
            state = play(state, *chance.choice(next_steps(state))).after


def told(linked):
    """A link does not say whether a die that has been played was rolled first."""
    line = advice.to_line(linked.state, linked.die)
    return line | {"roll": sorted(line.get("roll", ())), "near": linked.near}


@pytest.mark.parametrize(
    ("query", "meaning"),
    [
        ("rules=teams&position=56,56/3,4/7,20/5,6", "The chance that Blue and partner win"),
        ("rules=family&position=3,9/56,56/5,6", "The share of rivals that Blue can expect"),
        (
            "rules=hunter&house=third_six:takes-back&position=49,57,3/5,6,7&sixes=1",
            "The chance that Blue wins",
        ),
    ],
)
def test_house_positions_are_rated_as_the_call_rates_them_and_can_be_played_on(client, owner, query, meaning):
    page = client.get(f"/analysis/?{query}&die=2")
    board = page.context["board"]
    answer = ask(owner, advice.to_line(board.linked.state, 2)).json()["chances"]
    assert {str(move.token): round(move.chance / 100, 6) for move in board.position.moves} == answer
    assert len(board.moves) == len(answer) > 1
    assert meaning in text_of(page)
    begun = signed_in(owner).post("/analysis/play/", board.fields | {"seat": 0, "keeps_die": "on"})
    played = actions.move(begun.url.split("/")[2], owner, 0, 1)
    assert audit.fault(played) == ""


def test_other_rules_keep_each_colours_tokens(client):
    sent = {"position": "4,52/28,9", "turn": 1, "die": 3, "rules": "hunter", "seats": 4, "tokens": 3}
    assert client.post("/analysis/rules/", sent).url == (
        "/analysis/?rules=hunter&position=4,52,-1/-1,-1,-1/28,9,-1/-1,-1,-1&turn=2&captured=0&die=3"
    )


def test_any_step_of_a_finished_game_opens_with_the_die_that_came_next(client, owner):
    begun = signed_in(owner).post("/analysis/play/", {"position": "40,50/44,53", "seat": 1, "turn": 1})
    game_id = begun.url.split("/")[2]
    assert client.get(f"/games/{game_id}/position/").status_code == 409
    steps = list(play_to_the_end(game_id).steps())
    for number, step in [(0, steps[0]), (1, steps[1]), (len(steps), steps[-1])]:
        page = signed_in(owner).get(f"/games/{game_id}/position/?step={number}", follow=True)
        assert page.context["board"].linked == LinkedPosition(from_text(CLASSIC, step.before), step.die, 1)


def test_playing_on_starts_one_game_from_the_position_which_counts_for_nothing_and_has_a_review():
    client = Client()
    sent = {"position": "40,50/44,53", "die": 2, "seat": 0, "level": "easy", "keeps_die": "on"}
    address = client.post("/analysis/play/", sent).url
    assert client.post("/analysis/play/", sent).url == address
    begun = load(address.split("/")[2])
    assert (begun.state.tokens, begun.game.die, begun.level) == (((40, 50), (44, 53)), 2, "easy")
    guest = begun.seats[0].user
    assert actions.hint(begun.game.id, guest, 0)[1].best[0].token in (0, 1)
    ended = play_to_the_end(begun.game.id)
    assert "Back to the position" in client.get(address).text
    assert results_by_mode(guest) == []
    review = reviews.work_out(ended.game.id)
    best = max(advice.advise(advice.Question(begun.state, 2))["chances"].values())
    assert review["steps"][0]["chances"][0] + review["steps"][0]["loss"] == pytest.approx(best, abs=0.02)
    for seat, last in zip(review["seats"], review["steps"][-1]["chances"], strict=True):
        assert seat["start"] + seat["by_dice"] + seat["by_choices"] == pytest.approx(last, abs=1e-4)
    assert client.get(f"{address}review/").status_code == 200


def test_playing_on_with_another_die_starts_another_game_though_neither_die_can_move(client):
    sent = {"position": "-1,-1,-1,-1/5,19,-1,-1", "seat": 0, "keeps_die": "on"}
    first, second, again = (client.post("/analysis/play/", sent | {"die": die}).url for die in (2, 5, 5))
    assert first != second == again
    game = Game.objects.get(id=second.split("/")[2])
    assert actions.roll(game.id, game.seats.first().user, 0).new_steps[0].die == 5


def test_nobody_plays_on_in_a_seat_that_is_missing_or_has_finished(client):
    for seat in (1, 3):
        sent = {"rules": "family", "position": "3,4/56,56/5,6", "seat": seat}
        assert "Choose a colour that is still playing." in client.post("/analysis/play/", sent).text


def test_the_page_its_fragment_and_the_call_share_one_rate_limit(owner, settings, monkeypatch, time_machine):
    time_machine.move_to(0, tick=False)
    settings.LUDO_RATE_LIMITS = True
    monkeypatch.setitem(limits.LIMITS, "analysis", (3, 60))
    client = signed_in(owner)
    for status in (200, 429):
        answers = [client.get("/analysis/"), client.get("/analysis/board/"), ask(owner, LINE)]
        assert [answer.status_code for answer in answers] == [status] * 3
    assert answers[-1]["Retry-After"] == "60"
