"""Names that do not pass, and that the site has stored all the same."""

import pytest
from django.contrib.auth import get_user

from accounts.models import User
from games.models import Seat
from games.services import actions
from lobby.origins import ONLINE_DUEL, TABLE
from lobby.services import table_games, tables
from players import tasks
from players.services import moderation, old_names
from tests import starting
from tests.accounts.signing import PASSWORD, sign_in, signed_in
from tests.lobby.sitting import guest
from tests.ludo_site.histories import make_moderator


@pytest.fixture
def rude(db):
    return User.objects.create_user("ShitHead", password=PASSWORD)


def test_an_old_name_is_reset_and_still_signs_in_until_a_new_one_is_chosen(client, rude, owner):
    tasks.screen_names()
    tasks.screen_names()
    assert [name[:7] for name in User.objects.order_by("id").values_list("username", flat=True)] == [
        "Player-",
        "ada",
    ]
    assert client.get("/players/ShitHead/").status_code == 404
    sign_in(client, "ShitHead")
    assert (get_user(client), rude.sanctions.count()) == (rude, 1)
    assert "could offend others, so it has been reset" in client.get("/about/").text
    client.post("/accounts/name/", {"username": "Kinder"})
    assert get_user(client).username == "Kinder"


def test_a_name_that_a_moderator_gives_back_stays(rude):
    old_names.screen()
    mona = make_moderator()
    assert "it did not pass" in signed_in(mona).get(f"/admin/accounts/user/{rude.pk}/change/").text
    moderation.lift(mona, rude, "rename", "It is their real name")
    old_names.screen()
    assert User.objects.get(pk=rude.pk).username == "ShitHead"


def test_names_are_checked_in_batches(owner, other, rude, monkeypatch):
    monkeypatch.setattr(old_names, "BATCH", 2)
    assert (old_names.screen(), rude.sanctions.count()) == (other.pk, 0)
    assert (old_names.screen(other.pk), rude.sanctions.count()) == (None, 1)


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
