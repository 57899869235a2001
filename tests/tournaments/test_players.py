"""Merging, deleting and suspending the people in a tournament, and what staff can do."""

import json

import pytest
from django.contrib.admin.models import LogEntry

from games.models import Game
from games.services.loading import load
from players.services import deletion, export, merging, moderation
from tests.lobby.sitting import guest
from tests.ludo_site.histories import make_moderator
from tests.tournaments import running
from tournaments.models import Entrant
from tournaments.services import entries, hosting


def test_a_guest_who_signs_in_keeps_their_seat_and_what_they_host(owner, other):
    visitor = guest()
    code = running.started(visitor, [visitor, other])
    game = running.game_of(visitor)
    merging.merge(visitor, owner)
    assert (running.game_of(owner), running.stored(code).host) == (game, owner)


def test_where_guest_and_account_have_both_entered_the_accounts_entry_stands(owner, other):
    visitor = guest()
    still_open = running.tournament_of(other, [visitor, owner])
    code = running.started(other, [visitor, owner, *running.people(6)], seats=4)
    theirs = running.game_of(visitor)
    merging.merge(visitor, owner)
    assert [each.user for each in Entrant.objects.filter(tournament=still_open)] == [owner]
    assert list(Entrant.objects.filter(tournament=code, user=None).values_list("out", flat=True)) == [
        "withdrew"
    ]
    assert sum(seat.left for seat in load(theirs).seats) == 1


@pytest.mark.parametrize("how", ["deleted", "suspended"])
def test_a_host_who_goes_loses_their_game_and_the_first_entrant_takes_over(owner, other, stranger, how):
    playing, waiting = (
        running.started(owner, [owner, other]),
        running.tournament_of(owner, [owner, stranger, other]),
    )
    deletion.erase(owner) if how == "deleted" else moderation.impose(
        make_moderator(), owner, "suspend", "Abuse"
    )
    running.work()
    assert running.ranks(playing, other) == {"bram": 1, "Anonymous" if how == "deleted" else "ada": 2}
    hosting.start(waiting, stranger)
    assert set(running.players_in(*running.running_games(waiting))) == {stranger, other}


def test_a_tournament_with_nobody_left_goes_to_the_next_who_joins(owner, other):
    code = running.tournament_of(owner, [])
    deletion.erase(owner)
    entries.join(code, other)
    assert running.stored(code).host == other


def test_a_game_that_is_deleted_with_all_its_players_still_resolves(client, owner):
    everyone = running.people(3)
    code = running.started(owner, everyone, seats=4)
    for user in everyone:
        deletion.erase(user)
    running.work()
    assert (Game.objects.count(), running.stored(code).status) == (0, "finished")
    assert client.get(f"/tournaments/{code}/").status_code == 200


def test_a_typed_name_is_exported_without_the_code_and_goes_with_its_guest(client, owner, other):
    visitor = guest()
    code = running.tournament_of(visitor, [other])
    entries.join(code, visitor, "Nani")
    hosting.start(code, visitor)
    running.play_round(code)
    exported = "".join(export.as_json(visitor))
    (hosted,), (entered,) = json.loads(exported)["tournaments"].values()
    assert (hosted["name"], entered["name"], len(entered["matches"])) == ("Club night", "Nani", 1)
    assert code not in exported
    before = list(running.ranks(code, other).values())
    deletion.erase(visitor)
    assert "Nani" not in client.get(f"/tournaments/{code}/").text
    assert list(running.ranks(code, other).values()) == before


def test_a_moderator_finds_and_closes_a_tournament(as_user, client, owner, other, stranger):
    code, staff = running.started(owner, [other, stranger]), as_user(make_moderator())
    (game,), page = running.running_games(code), f"/admin/tournaments/tournament/{code}/change/"
    for term in (
        "club N",
        "ada",
        "Bram",
        code.upper(),
        f"https://ludo.example/tournaments/{code}/screen/",
        "none",
    ):
        assert (page in staff.get("/admin/tournaments/tournament/", {"q": term}).text) == (term != "none")
    assert staff.post(page, {"reason": ""}).status_code == 200
    assert not running.stored(code).stopped
    assert "Closed by staff" in staff.post(page, {"reason": "Its name"}, follow=True).text
    assert LogEntry.objects.get().change_message == "Closed the tournament: Its name"
    assert load(game).game.ending == "void"
    for path in (f"/tournaments/{code}/", f"/api/v1/tournaments/{code}/", "/tournaments/", f"/games/{game}/"):
        assert "Club night" not in as_user(other).get(path).text
    assert client.get(f"/tournaments/{code}/").status_code == 410
