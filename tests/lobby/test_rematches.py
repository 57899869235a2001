import pytest

from accounts.models import User
from games.models import Game
from games.services import actions, notices
from games.services.loading import load
from tests import starting
from tests.games.playing import once_both_have_rolled

pytestmark = pytest.mark.usefixtures("later")

HTMX = {"HX-Request": "true"}


@pytest.fixture
def game(owner, other):
    return actions.resign(once_both_have_rolled(starting.start("duel", [owner, other])).game.id, other).game


@pytest.fixture
def red(owner, as_user):
    return as_user(owner)


@pytest.fixture
def violet(other, as_user):
    return as_user(other)


def press(client, game, action):
    return client.post(f"/games/{game.id}/rematch/{action}/", headers=HTMX)


def refresh(client, game, shown):
    return client.get(f"/games/{game.id}/rematch/", {"shown": shown}, headers=HTMX)


def test_a_rematch_needs_both_players_and_swaps_the_colours(game, red, violet, owner, other):
    press(red, game, "agree")
    assert "Rematch offered" in press(red, game, "agree").text
    assert Game.objects.count() == 1
    assert "Accept the rematch" in refresh(violet, game, "none").text
    address = press(violet, game, "agree")["HX-Redirect"]
    assert refresh(red, game, "sent")["HX-Redirect"] == press(violet, game, "agree")["HX-Redirect"] == address
    rematch = Game.objects.exclude(id=game.id).get()
    assert (address, rematch.has_clock) == (rematch.get_absolute_url(), True)
    assert [(seat.colour, seat.user) for seat in load(rematch.id).seats] == [
        ("red", other),
        ("violet", owner),
    ]
    assert rematch.dice.commitment != game.dice.commitment


def test_an_offer_is_announced_and_leaves_the_version_alone(game, red, monkeypatch):
    announced = []
    monkeypatch.setattr(notices, "announce", lambda *notice: announced.append(notice))
    press(red, game, "agree")
    press(red, game, "agree")
    assert announced == [(game.id, "rematch")]
    assert load(game.id).game.version == game.version


def test_a_declined_player_cannot_pester_but_the_other_may_change_their_mind(game, red, violet):
    press(red, game, "agree")
    press(violet, game, "refuse")
    press(red, game, "refuse")
    assert "declined" in press(red, game, "agree").text
    assert refresh(violet, game, "none").status_code == 204
    assert "Rematch offered" in press(violet, game, "agree").text
    assert "HX-Redirect" in press(red, game, "agree")


def test_a_withdrawn_offer_cannot_be_accepted(game, red, violet):
    press(red, game, "agree")
    press(red, game, "refuse")
    assert "Rematch offered" in press(violet, game, "agree").text
    assert Game.objects.count() == 1


def test_an_offer_stands_only_while_its_maker_is_there(game, red, violet, later):
    press(red, game, "agree")
    for _refresh in range(6):
        later(5)
        assert refresh(red, game, "sent").status_code == 204
    assert refresh(violet, game, "received").status_code == 204
    later(13)
    assert "Rematch offered" in press(violet, game, "agree").text
    assert Game.objects.count() == 1


def test_an_offer_lapses_after_five_minutes(game, red, later):
    press(red, game, "agree")
    later(301)
    assert 'value="none"' in refresh(red, game, "sent").text


def test_a_watcher_has_no_say_and_is_given_a_link(game, red, violet, client):
    press(red, game, "agree")
    assert press(client, game, "agree").status_code == press(client, game, "refuse").status_code == 403
    assert refresh(client, game, "none").status_code == 204
    press(violet, game, "agree")
    assert "Watch the rematch" in refresh(client, game, "none").text
    assert "Go to the rematch" in red.get(game.get_absolute_url()).text


def test_there_is_no_rematch_of_a_running_duel_or_of_a_computer_game(red, owner, other):
    assert press(red, starting.start("duel", [owner, other]).game, "agree").json()["code"] == "not_over"
    computer_game = actions.resign(starting.against_computers(owner, "duel").game.id, owner).game
    assert press(red, computer_game, "agree").status_code == 403


def test_there_is_no_rematch_with_someone_in_another_duel(game, red, violet, owner, stranger):
    press(red, game, "agree")
    starting.start("duel", [owner, stranger])
    assert press(violet, game, "agree").json()["detail"] == "Your opponent has started another duel."


def test_there_is_no_rematch_with_a_deleted_account(game, red, other):
    User.objects.filter(id=other.id).delete()
    assert press(red, game, "agree").json()["code"] == "no_opponent"
