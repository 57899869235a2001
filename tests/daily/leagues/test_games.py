"""Opening a fellow member's game."""

import json

import pytest

from daily.models import Day
from daily.services import days, rulings, screening
from games.services import actions
from games.services.loading import load
from rooms.services import joining
from tests.accounts.signing import signed_in
from tests.daily.leagues.forming import tab_of
from tests.daily.playing import at, begin, resign
from tests.games.playing import seed_for, take_turn
from tests.ludo_site.histories import make_moderator


@pytest.fixture
def day(db, clock, monkeypatch):
    """A 6 brings a token out. With the next 6 there is a real choice."""
    monkeypatch.setattr(screening, "fair_seed", lambda version: seed_for(6, 6, 3, 2))
    return days.find("today")


def play(user, *tokens, rolls=8):
    """Move these tokens first, play on to so many rolls, and resign."""
    game_id, tokens = begin(user), list(tokens)
    while (loaded := load(game_id)).game.rolls < rolls:
        if loaded.game.die and tokens:
            actions.move(game_id, user, loaded.game.version, tokens.pop(0), "none")
        elif loaded.state.turn == 0 and not loaded.game.die:
            actions.roll(game_id, user, loaded.game.version)
        else:
            take_turn(game_id)
    return resign(user)


def game_of(league, name, date="today"):
    return f"/leagues/{league.code}/days/{date}/{name}/"


def test_two_who_have_finished_see_where_they_first_chose_differently(league, owner, other):
    # They bring out different tokens, which is the same move.
    own, theirs = play(owner, 0, 0), play(other, 2, 3, rolls=12)
    client = signed_in(owner)
    assert f'href="{game_of(league, "bram", "2031-03-10")}"' in client.get(tab_of(league)).text
    page = client.get(game_of(league, "Bram"))
    found = page.context["difference"]
    assert (found["step"], found["roll"], found["die"]) == (1, 2, 6)
    assert (found["own"]["text"][:8], found["theirs"]["text"]) == ("Token 1:", "Token 4: out of the yard")
    dice = [step["die"] for step in json.loads(page.context["replay"].script())["steps"]]
    assert dice == [step.die for step in load(theirs.game_id).steps()][: own.game.rolls]
    assert Day.objects.get().dice.seed[:24] not in page.text
    assert client.get(game_of(league, "ada")).url == f"/games/{own.game_id}/review/"
    assert "die=6" in client.get(f"/games/{own.game_id}/position/?step=1").url


@pytest.mark.parametrize(
    ("rolls", "said"), [(3, "exactly the same moves"), (2, "until one of the two games")]
)
def test_games_that_never_differ_say_so(league, owner, other, rolls, said):
    play(owner, 0, 0, 0, rolls=3)
    play(other, 1, 1, 1, rolls=rolls)
    assert said in signed_in(owner).get(game_of(league, "bram")).text


@pytest.mark.parametrize("state", ["not begun", "playing", "playing after midnight", "staff"])
def test_nobody_who_can_still_play_the_day_sees_anything_of_a_game(league, clock, owner, other, state):
    game_id = play(other, 0, 0).game_id
    viewer = make_moderator() if state == "staff" else owner
    joining.join(league.code, viewer)
    if state.startswith("playing"):
        begin(viewer)
    if state == "playing after midnight":
        clock.move_to(at(1, 0, 30))
        resign(viewer)
    client, home = signed_in(viewer), tab_of(league)
    assert client.get(game_of(league, "bram", "2031-03-10")).status_code == 403
    for path in (home, f"{home}days/2031-03-10/", f"{home}months/2031-03.csv", f"/api/v1{home}", "/leagues/"):
        text = client.get(path).text
        assert (path, game_id in text, "2031-03-10/bram/" in text) == (path, False, False)


def test_finishing_opens_no_other_route_to_the_game(league, owner, other):
    game = play(other).game.get_absolute_url()
    resign(owner)
    client = signed_in(owner)
    paths = [game + part for part in ("", "record/", "review/", "position/", "words/")]
    assert {client.get(path).status_code for path in [*paths, f"/api/v1{game}", f"/api/v1{game}record/"]} == {
        403
    }


def test_only_a_members_finished_and_standing_game_can_be_opened(league, owner, other, stranger):
    resign(owner)
    resign(stranger)
    begin(other)
    client = signed_in(owner)
    assert [client.get(game_of(league, name)).status_code for name in ("bram", "cleo", "a%00")] == [404] * 3
    assert signed_in(stranger).get(game_of(league, "ada")).url == league.get_absolute_url()
    theirs = resign(other)
    assert client.get(game_of(league, "bram")).status_code == 200
    rulings.strike(theirs.id, "Scouted")
    assert client.get(game_of(league, "bram")).status_code == 404


def test_once_the_day_has_closed_a_member_who_missed_it_can_look_too(league, clock, owner, other):
    play(other)
    clock.move_to(at(1, 1))
    page = signed_in(owner).get(game_of(league, "bram", "2031-03-10")).text
    assert ('id="replay"' in page, 'id="difference"' in page) == (True, False)


@pytest.mark.parametrize("rolls", [0, 1, 5])
def test_until_the_day_closes_a_page_is_the_same_whatever_came_after_the_viewers_last_roll(
    league, clock, owner, other, stranger, rolls
):
    joining.join(league.code, stranger)
    play(owner, 0, 0, 0, rolls=rolls)
    play(other, 0, 0, 0, rolls=rolls + 1)
    longer = play(stranger, 0, 0, 0, rolls=30)
    client = signed_in(owner)

    def replay(name):
        page = client.get(game_of(league, name, "2031-03-10"))
        drawn = page.text.partition('id="replay"')[2].partition("</section>")[0].replace(name, "NAME")
        return len(json.loads(page.context["replay"].script())["steps"]), "The rest is" in page.text, drawn

    clock.move_to(at(1, 0, 59))
    assert replay("cleo")[:2] == (rolls, True)
    assert replay("cleo") == replay("bram")
    clock.move_to(at(1, 1))
    assert replay("cleo")[:2] == (longer.game.rolls, False)


@pytest.mark.parametrize(
    ("has_begun", "said"), [(False, "can no longer be started"), (True, "Finish your game of this day")]
)
def test_in_a_days_last_hour_a_member_is_told_what_they_can_still_do(
    league, clock, owner, other, has_begun, said
):
    play(other)
    if has_begun:
        begin(owner)
    clock.move_to(at(1, 0, 30))
    resign(owner)
    for path in (f"/leagues/{league.code}/days/2031-03-10/", game_of(league, "bram", "2031-03-10")):
        page = signed_in(owner).get(path).text
        assert (said in page, "Finish your own daily first" in page) == (True, False)


def test_staff_see_a_game_in_the_admin_only_once_its_day_has_closed(day, clock, other):
    game_id, client = play(other).game_id, signed_in(make_moderator())

    def seen():
        page = client.get(f"/admin/games/game/{game_id}/change/").text
        row = client.get("/api/v1/daily/2031-03-10/leaderboard/").json()["results"][0]
        return 'id="replay"' in page, "<th>Die</th>" in page, row["game"] == game_id

    assert seen() == (False, False, False)
    clock.move_to(at(1, 1))
    assert seen() == (True, True, True)


def test_a_superuser_downloads_a_players_data_only_once_its_days_have_closed(day, clock, admin_client, other):
    play(other)
    path = f"/admin/accounts/user/{other.pk}/export/"
    assert "dice of an open daily" in admin_client.post(path, follow=True).text
    clock.move_to(at(1, 1))
    assert json.loads(admin_client.post(path).getvalue())["games"][0]["steps"]


def test_the_leaderboard_does_not_say_how_far_a_resigned_game_got_until_the_day_closes(
    day, clock, owner, other
):
    play(other, 0, rolls=1)

    def seen(viewer):
        row = signed_in(viewer).get("/api/v1/daily/2031-03-10/leaderboard/").json()["results"][0]
        return row["rolls"], row["distance"]

    assert (seen(owner), seen(other)) == ((None, None), (1, 227))
    clock.move_to(at(1, 1))
    assert seen(owner) == (1, 227)
