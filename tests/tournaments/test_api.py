from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from core import limits
from tests.lobby.sitting import guest
from tests.parts import is_present
from tests.tournaments import running
from tournaments.models import Entrant, Tournament
from tournaments.services.changes import place_of

PLAIN = {"name": "Club night", "format": "knockout", "seats": 2}


@pytest.fixture
def call(as_user):
    def call(user, path, **body):
        return as_user(user).post(f"/api/v1/tournaments/{path}", body, "application/json")

    return call


def refusal(answer):
    return answer.status_code, answer.json()["code"]


def test_a_tournament_goes_from_open_to_finished_in_the_published_shape(call, as_user, client, owner, other):
    made = call(owner, "", **PLAIN | {"name": "  Club   night ", "preset": "blitz"})
    code, nani = made.json()["code"], guest()
    assert made.status_code == 201
    expected = {"name": "Club night", "status": "open", "game": None, "rounds": [], "standings": []}
    assert expected.items() <= made.json().items()
    call(other, f"{code}/join/")
    call(nani, f"{code.upper()}/join/", name=" Nani ")
    assert [row["name"] for row in call(nani, f"{code}/join/").json()["standings"]] == ["bram", "Nani"]
    assert refusal(call(other, f"{code}/start/")) == (403, "not_host")
    begun = call(owner, f"{code}/start/").json()
    ((game,),) = begun["rounds"]
    assert (begun["status"], begun["game"]) == ("running", None)
    assert as_user(nani).get(f"/api/v1/tournaments/{code}/").json()["game"] == game
    assert as_user(nani).get(f"/api/v1/games/{game}/").json()["mode"] == "table"
    assert refusal(call(owner, f"{code}/start/")) == refusal(call(owner, f"{code}/join/")) == (409, "started")
    assert call(other, f"{code}/withdraw/").json()["game"] is None
    running.work()
    over = client.get(f"/api/v1/tournaments/{code}/").json()
    assert (over["status"], over["rounds"], over["cancelled"]) == ("finished", [[game]], False)
    assert [[row[name] for name in ("rank", "name", "points", "out")] for row in over["standings"]] == [
        [1, "Nani", 1, ""],
        [2, "bram", 0, "withdrew"],
    ]


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"name": " \u200b "}, "name"),
        ({"name": "x" * 51}, "name"),
        ({"name": "a\u202eb"}, "name"),
        ({"format": "league"}, "format"),
        ({"seats": 3}, "seats"),
        ({"turn_seconds": None}, "turn_seconds"),
        ({"rounds": 11}, "rounds"),
        ({"seats": 4, "preset": "teams"}, "teams"),
        ({"seats": 4, "house": {"teams": True}}, "teams"),
        ({"seats": 4, "rules": "duel"}, "duel"),
        ({"starts_at": "2020-01-01T00:00:00Z"}, "starts_at"),
        ({"starts_at": "9999-12-31T23:59:59-05:00"}, "starts_at"),
        ({"starts_at": "2099-01-01T19:00"}, "starts_at: It has no time zone."),
        ({"starts_at": "2099-01-01"}, "starts_at: It has no time zone."),
        ({"starts_at": "soon"}, "starts_at"),
    ],
)
def test_a_bad_plan_gets_a_400_that_names_its_fault(call, owner, change, named):
    answer = call(owner, "", **PLAIN | change)
    assert (answer.status_code, named in answer.json()["detail"], Tournament.objects.count()) == (
        400,
        True,
        0,
    )


def test_asking_keeps_the_caller_present_in_that_tournament_alone(as_user, owner, other, later):
    asked, _ignored = (running.tournament_of(owner, [other]) for _each in range(2))
    later(60)
    as_user(other).get(f"/api/v1/tournaments/{asked}/")
    assert [
        each.tournament_id
        for each in Entrant.objects.all()
        if is_present(each.user, place_of(each.tournament_id))
    ] == [asked]


def test_it_needs_two_entrants_and_takes_128(call, owner, other):
    code = running.tournament_of(owner, [other])
    assert refusal(call(owner, f"{code}/start/")) == (409, "too_few")
    crowd = running.people(127)
    Entrant.objects.bulk_create(Entrant(tournament_id=code, user=user) for user in crowd)
    running.attend(crowd)
    assert refusal(call(owner, f"{code}/join/")) == (409, "tournament_full")
    assert call(other, f"{code}/join/").status_code == 200
    assert len(call(owner, f"{code}/start/").json()["rounds"][0]) == 64


def test_only_the_host_removes_and_cancels_and_only_in_their_own_tournament(call, owner, other, stranger):
    code, elsewhere = running.started(owner, [other, stranger]), running.tournament_of(stranger, [other])
    here, there = (Entrant.objects.get(tournament=each, user=other).pk for each in (code, elsewhere))
    assert refusal(call(stranger, f"{code}/remove/", entrant=here)) == (403, "not_host")
    assert refusal(call(stranger, f"{code}/cancel/")) == (403, "not_host")
    call(owner, f"{code}/remove/", entrant=there)
    call(owner, f"{code}/remove/", entrant=here)
    assert dict(Entrant.objects.filter(user=other).values_list("pk", "out")) == {here: "removed", there: ""}
    running.work()
    assert refusal(call(owner, f"{code}/cancel/")) == (409, "finished")
    cancelled = call(stranger, f"{elsewhere}/cancel/").json()
    assert (cancelled["status"], cancelled["cancelled"]) == ("finished", True)


def test_a_start_time_is_stored_as_the_moment_that_it_names(call, owner):
    day = (timezone.now() + timedelta(days=2)).date()
    made = call(owner, "", **PLAIN, starts_at=f"{day}T18:45:00+05:45").json()
    assert made["starts_at"] == f"{day}T13:00:00Z"


def test_making_tournaments_is_rate_limited(call, owner, later, monkeypatch):
    monkeypatch.setitem(limits.LIMITS, "new rooms and tournaments", (2, 3600))
    assert [call(owner, "", **PLAIN).status_code for _try in range(3)] == [201, 201, 429]


def test_a_bot_may_enter_and_is_marked(call, owner):
    code = running.tournament_of(owner, [])
    (row,) = call(User.objects.create(username="tin", is_bot=True), f"{code}/join/").json()["standings"]
    assert row["bot"]
