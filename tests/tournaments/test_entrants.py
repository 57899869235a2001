"""Removing an entrant, and telling entrants apart."""

import pytest

from accounts.models import User
from games.services.loading import load
from games.viewing import view_of
from players.services import deletion, merging
from tests.games.playing import refused
from tests.lobby.sitting import guest
from tests.tournaments import running
from tests.tournaments.test_pages import poll, text
from tournaments.models import Entrant
from tournaments.services import entries, hosting, rounds


def id_of(user):
    return Entrant.objects.get(user=user).pk


def test_someone_who_withdraws_first_is_still_removed_and_ranks_last(as_user, owner, later):
    code = running.started(owner, running.people(4), "rounds", rounds=2)
    leader = running.players_in(running.running_games(code)[0])[0]
    running.win(leader)
    running.work()
    entries.withdraw(code, leader)
    assert f'value="{id_of(leader)}"' in as_user(owner).get(f"/tournaments/{code}/manage/").text
    answer = as_user(owner).post(
        f"/api/v1/tournaments/{code}/remove/", {"entrant": id_of(leader)}, "application/json"
    )
    last = answer.json()["standings"][-1]
    assert (last["name"], last["rank"], last["out"]) == (leader.username, 4, "removed")
    entries.withdraw(code, leader)
    assert Entrant.objects.get(user=leader).out == "removed"


def test_someone_who_is_removed_is_shown_as_removed_and_is_not_on_the_podium(client, owner, other, stranger):
    code = running.started(owner, [other, stranger], "rounds", rounds=1)
    hosting.remove(code, owner, id_of(other))
    running.work()
    page = client.get(f"/tournaments/{code}/")
    assert '<span class="outcome">removed</span>' in page.text
    assert "2 bram removed" in text(page)
    assert not any(words in text(page) for words in ("bram gave up", "withdrawn"))
    assert [row.entrant.name for row in running.results(code, owner).podium] == ["cleo"]


def test_the_host_is_told_when_a_removal_can_change_nothing(owner, other, stranger):
    code = running.started(owner, [other, stranger])
    with refused(404, "not_found"):
        hosting.remove(code, owner, id_of(stranger) + 1)
    running.win(other)
    running.work()
    with refused(409, "finished"):
        hosting.remove(code, owner, id_of(other))


@pytest.mark.parametrize("withdraws_first", [True, False])
def test_someone_who_is_removed_before_the_start_stays_out_until_the_host_lets_them_in(
    as_user, owner, other, withdraws_first
):
    code, host, client = running.tournament_of(owner, [other]), as_user(owner), as_user(other)
    path, entrant = f"/tournaments/{code}/", {"entrant": id_of(other)}
    if withdraws_first:
        entries.withdraw(code, other)
    host.post(f"{path}remove/", entrant)
    with refused(403, "removed"):
        entries.join(code, other)
    page = client.post(f"{path}join/", follow=True)
    assert (text(page).count("The host has removed you."), 'id="join"' in page.text) == (1, False)
    shown = host.get(f"/api/v1{path}").json()
    assert (shown["standings"], shown["removed"]) == ([], [{"id": id_of(other), "name": "bram"}])
    assert client.get(f"/api/v1{path}").json()["removed"] == []
    assert client.post(f"/api/v1{path}readmit/", entrant, "application/json").status_code == 403

    assert "Let them join again" in host.get(f"{path}manage/").text
    host.post(f"{path}readmit/", entrant)
    assert poll(client, code, page).go == "reload"
    assert 'id="join"' in client.get(f"/tournaments/{code}/").text
    assert "You are in." in text(client.post(f"{path}join/", follow=True))


def test_a_removed_guest_stays_out_after_signing_in(owner, other):
    visitor = guest()
    code = running.tournament_of(owner, [visitor, other])
    entries.withdraw(code, other)
    hosting.remove(code, owner, id_of(visitor))
    merging.merge(visitor, other)
    with refused(403, "removed"):
        entries.join(code, other)


def test_those_who_are_out_before_the_start_are_not_counted_or_drawn(as_user, owner, other, stranger):
    leaver, removed = running.people(2)
    code = running.tournament_of(owner, [leaver, removed, other])
    entries.withdraw(code, leaver)
    hosting.remove(code, owner, id_of(removed))
    assert "1 entrant, 1 here now" in text(as_user(owner).get(f"/tournaments/{code}/"))
    assert "Club night" not in as_user(leaver).get("/tournaments/").text
    with refused(409, "too_few"):
        hosting.start(code, owner)
    entries.join(code, stranger)
    hosting.start(code, owner)
    assert running.ranks(code, owner).keys() == {"bram", "cleo"}
    with refused(409, "started"):
        hosting.readmit(code, owner, id_of(other))


def test_entrants_of_one_name_each_keep_their_own_in_standings_matches_and_games(as_user, owner, later):
    sams = {name: guest(number) for number, name in enumerate(["Sam", "Sam 2", "Sam 3", "Sam 4"])}
    code = running.tournament_of(owner, [], "rounds", rounds=2)
    for user in [*sams.values(), *sams.values()]:
        entries.join(code, user, "Sam")
    hosting.start(code, owner)
    assert list(running.ranks(code, owner)) == list(sams)
    for game in running.running_games(code):
        assert [sams[name] for name in view_of(load(game), owner).names] == running.players_in(game)
        running.win(running.players_in(game)[0])
    running.work()
    for match in running.results(code, owner).listed[0].matches:
        one, rival = (player.entrant.name for player in match.players)
        assert f"you play {rival} Seconds" in text(poll(as_user(sams[one]), code))
    later(rounds.BREAK)
    deletion.erase(sams["Sam"])
    deletion.erase(sams["Sam 3"])
    assert running.ranks(code, owner).keys() == {"Anonymous", "Sam 2", "Anonymous 2", "Sam 4"}


def test_an_account_keeps_its_name_beside_a_guest_who_had_it_first(owner):
    code = running.tournament_of(owner, [])
    entries.join(code, guest(), "Sam")
    entries.join(code, User.objects.create(username="Sam"))
    hosting.start(code, owner)
    assert list(running.ranks(code, owner)) == ["Sam 2", "Sam"]
    assert sorted(view_of(load(*running.running_games(code)), owner).names) == ["Sam", "Sam 2"]
