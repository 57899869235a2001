"""Names that do not pass, and that the site has stored all the same."""

from datetime import date

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import AnonymousUser
from django.urls import reverse

from accounts.models import User
from daily.models import Day, Week
from daily.services.boards import Board
from games.engine.rules import DUEL
from games.models import Seat
from games.services import actions
from lobby.origins import ONLINE_DUEL, TABLE
from lobby.services import queue, table_games, tables
from rooms.services import joining
from tests import starting
from tests.accounts.signing import PASSWORD, sign_in, sign_up, signed_in
from tests.games.playing import play_to_the_end
from tests.lobby.sitting import guest, public_table, start, table_of
from tests.ludo_site.histories import make_moderator
from tournaments.services import entries, hosting


@pytest.fixture
def old(db):
    """A real name in Norway, and an insult in Hindi."""
    return User.objects.create_user("Randi", password=PASSWORD)


def test_an_old_name_is_kept_and_its_owner_is_told_and_may_choose_another_once(client, old):
    sign_in(client, "Randi")
    assert f"strangers see you as Player_{old.pk}." in client.get(reverse("settings")).text
    assert (get_user(client).username, old.sanctions.count()) == ("Randi", 0)
    for name in ("Randi-Olsen", "Rolsen", "Again"):
        client.post("/accounts/name/", {"username": name})
    assert get_user(client).public_name == "Rolsen"


def test_strangers_see_no_hidden_name_on_any_list_table_or_game(client, old, owner):
    game = starting.start("duel", [old, owner]).game
    play_to_the_end(game.id)
    queue.join(old)
    code = public_table(old)
    cup = hosting.create(owner, hosting.Plan("Club night", "knockout", DUEL, 2, public=True)).code
    entries.join(cup, old)
    pages = ["/lobby/", "/ratings/", "/players/ada/", f"/players/Player_{old.pk}/"]
    pages += [f"/report/?player=Player_{old.pk}", f"/report/?game={game.id}&seat=0", f"/report/?table={code}"]
    for path in (f"/games/{game.id}/", f"/tables/{code}/", f"/tournaments/{cup}/"):
        pages += [path, f"/api/v1{path}"]
    for viewer in (client, signed_in(owner)):
        for path in pages:
            text = viewer.get(path).text
            assert ("Randi" in text, f"Player_{old.pk}" in text) == (False, True), path


def test_a_hidden_name_is_not_on_the_dailys_leaderboard(old):
    entry = Week(user=old, score=1)
    assert Board(Day(date=date(2027, 1, 1)), "week", AnonymousUser()).row(entry).name == f"Player_{old.pk}"


def test_friends_see_a_hidden_name_and_its_old_link_works(client, old, owner):
    code, room = table_of(old, owner), joining.create(old, "Family")
    joining.join(room.code, owner)
    for path in (f"/tables/{code}/", f"/api/v1/rooms/{room.code}/"):
        assert "Randi" in signed_in(owner).get(path).text
    assert "Randi" in signed_in(owner).get(start(code).game.get_absolute_url()).text
    assert "Randi" in client.get("/players/Randi/").text


def test_only_a_hidden_name_has_a_second_address_and_nobody_can_take_it(client, old, owner):
    for number in (owner.pk, f"0{old.pk}", "9" * 30):
        assert client.get(f"/players/Player_{number}/").status_code == 404
    assert "reserved" in sign_up(client, old.public_name).text


def test_a_moderator_can_give_a_hidden_name_back(old):
    mona, page = signed_in(make_moderator()), f"/admin/accounts/user/{old.pk}/"
    assert all(
        words in mona.get(f"{page}change/").text
        for words in ("name hidden from strangers", "Give the name back", "Reset the name")
    )
    mona.post(f"{page}lift/rename/", {"reason": "It is their real name"})
    assert User.objects.get(pk=old.pk).public_name == "Randi"


def test_a_name_that_a_guest_typed_in_a_tournament_before_it_was_screened_is_hidden(client, owner):
    cup = hosting.create(owner, hosting.Plan("Club night", "knockout", DUEL, 2))
    cup.entrants.create(user=guest(), name="Sh1t")
    shown = client.get(cup.get_absolute_url()).text
    assert ("Sh1t" in shown, "Guest-0001" in shown) == (False, True)


@pytest.mark.parametrize(
    ("origin", "typed", "to_rival", "to_others"),
    [(TABLE, "Sh1t", True, False), (ONLINE_DUEL, "Sh1t", False, False), (ONLINE_DUEL, "Nazia", True, True)],
)
def test_a_guests_typed_name_shows_beyond_a_private_table_only_if_it_passes(
    client, owner, origin, typed, to_rival, to_others
):
    game = starting.start("duel", [owner, guest()], origin=origin).game
    Seat.objects.filter(game=game, index=1).update(name=typed)
    for path in (game.get_absolute_url(), "/players/ada/", f"/report/?game={game.id}&seat=1"):
        assert (typed in signed_in(owner).get(path).text, typed in client.get(path).text) == (
            to_rival,
            to_others,
        )


def test_a_name_given_for_a_rematch_between_strangers_is_screened(owner):
    game = starting.start("duel", [owner, visitor := guest()]).game
    actions.resign(game.id, owner)
    tables.sit(code := table_games.code_of(game.id), visitor, name="Sh1t")
    shown = signed_in(owner).get(f"/api/v1/tables/{code}/").text
    assert ("Sh1t" in shown, visitor.username in shown) == (False, True)
