import hashlib

import pytest
from django.test import Client

from accounts import tokens
from daily import tasks
from daily.services import boards, rulings
from tests.daily.playing import account, at, grade, lose, win

TODAY = "/api/v1/daily/today/"
ROUTES = ["", "leaderboard/", "leaderboard/skill/", "leaderboard/week/"]


def as_(user):
    return Client(headers={"Authorization": f"Bearer {tokens.issue(user, 'tests')}"})


def test_the_first_request_publishes_a_screened_day(db, clock, client):
    answer = client.get(TODAY).json()
    assert len(answer["dice"].pop("commitment")) == 64
    assert answer == {
        "date": "2031-03-10",
        "number": 1,
        "closes_at": "2031-03-11T01:00:00Z",
        "dice": {"seed": None},
    }


def test_the_seed_is_revealed_at_the_close_and_matches_the_commitment(day, clock, client):
    clock.move_to(at(1, 0, 59, 59))
    assert client.get("/api/v1/daily/2031-03-10/").json()["dice"]["seed"] is None
    clock.move_to(at(1, 1))
    dice = client.get("/api/v1/daily/2031-03-10/").json()["dice"]
    assert hashlib.sha256(bytes.fromhex(dice["seed"])).hexdigest() == dice["commitment"]


def test_future_unknown_and_malformed_days_are_not_found(day, owner):
    tasks.publish_days()
    client = as_(owner)
    for name in [
        "2031-03-11",
        "2031-03-09",
        "2031-02-30",
        "20310310",
        "2031-W11-1",
        "0001-01-01",
        "9999-12-31",
        "%00",
    ]:
        answers = [client.get(f"/api/v1/daily/{name}/{route}") for route in ROUTES]
        answers.append(client.post(f"/api/v1/daily/{name}/play/"))
        assert {(answer.status_code, answer.json()["code"]) for answer in answers} == {(404, "not_found")}, (
            name
        )


def test_play_needs_an_identity_and_then_always_gives_the_same_game(day, owner, client):
    assert client.post(f"{TODAY}play/").status_code == 401
    first, second = as_(owner).post(f"{TODAY}play/"), as_(owner).post("/api/v1/daily/2031-03-10/play/")
    assert (first.status_code, second.status_code) == (201, 200)
    assert first.json() == second.json()
    assert (first.json()["mode"], first.json()["dice"]) == (
        "daily",
        {"commitment": day.dice.commitment, "seed": None},
    )


def test_the_leaderboard_gives_results_and_the_callers_own_row(day, owner, other, client):
    grade(win(other, 61), 77.7)
    own = lose(owner, 9)
    answer = as_(owner).get(f"{TODAY}leaderboard/").json()
    shown = [[row[key] for key in ("rank", "name", "won", "rolls", "accuracy")] for row in answer["results"]]
    assert shown == [[1, "bram", True, 61, 77.7], [2, "ada", False, 3, None]]
    assert (answer["count"], answer["next"], answer["me"]) == (2, None, answer["results"][1])
    assert client.get(f"{TODAY}leaderboard/").json()["me"] is None
    assert client.get(f"{TODAY}leaderboard/week/").json()["results"][0]["accuracy"] == 15.5
    rulings.strike(own.id, "Scouted")
    me = as_(owner).get(f"{TODAY}leaderboard/").json()["me"]
    assert (me["rank"], me["listed"], me["note"]) == (None, False, "A moderator struck this result: Scouted")


def test_next_leads_to_the_rest_of_the_same_day_even_after_midnight(day, clock, client):
    for number in range(boards.PAGE_SIZE + 1):
        win(account(f"p{number:o}".translate(str.maketrans("01234567", "abcdefgh"))), 1)
    first = client.get(f"{TODAY}leaderboard/").json()
    clock.move_to(at(1, 0))
    second = client.get(first["next"]).json()
    assert (len(first["results"]), len(second["results"]), second["next"]) == (boards.PAGE_SIZE, 1, None)


@pytest.mark.parametrize(("page", "status"), [("0", 400), ("x", 400), ("", 400), ("2", 404), ("9" * 30, 404)])
def test_a_bad_page_gets_a_clear_error(day, client, page, status):
    assert client.get(f"{TODAY}leaderboard/", {"page": page}).status_code == status


def test_others_see_only_the_result_until_the_day_closes(day, clock, owner, other):
    game_id, client = win(owner).game_id, as_(other)

    def seen():
        row = client.get("/api/v1/daily/2031-03-10/leaderboard/").json()["results"][0]
        return row["game"], {
            client.get(f"/api/v1/games/{game_id}/{part}").status_code for part in ("", "record/")
        }

    clock.move_to(at(1, 0, 59))
    assert seen() == (None, {403})
    clock.move_to(at(1, 1))
    assert seen() == (game_id, {200})
