"""Someone whom the host has removed stays out until the host allows them back, and keeps their score."""

import pytest

from accounts.models import User
from games.services import actions
from lobby.services import seating, tables
from players.services import merging, moderation
from tests.games.playing import once_both_have_rolled, refused
from tests.lobby.sitting import guest, start, table_of
from tests.ludo_site.histories import make_moderator
from tests.parts import draw


@pytest.fixture
def sam(db):
    return guest()


@pytest.fixture
def code(owner, sam):
    """A table of two, at which Sam has won a game."""
    code = table_of(owner, seats=2)
    tables.sit(code, sam, name="Sam")
    actions.resign(once_both_have_rolled(start(code)).game.id, owner)
    return code


@pytest.fixture
def call(as_user, code):
    return lambda user, action, **body: as_user(user).post(
        f"/api/v1/tables/{code}/{action}/", body, "application/json"
    )


def test_someone_who_was_removed_cannot_come_straight_back_and_a_friend_gets_the_seat(
    call, owner, other, sam
):
    call(owner, "free", seat=1)
    for _attempt in range(2):
        answer = call(sam, "sit")
        assert (answer.status_code, answer.json()["code"]) == (403, "removed")
        call(sam, "leave")
    assert call(other, "sit").json()["you"] == 1


def test_only_the_host_sees_them_and_allows_them_back_with_their_wins(call, owner, other, sam):
    assert call(owner, "free", seat=1).json()["removed"] == [{"id": sam.pk, "name": "Sam", "wins": 1}]
    assert "removed" not in call(other, "sit").json()
    assert [call(user, "admit", id=sam.pk).status_code for user in (sam, other)] == [403, 403]
    call(other, "leave")
    assert call(owner, "admit", id=sam.pk).json()["removed"] == []
    seat = call(sam, "sit").json()["seats"][1]
    assert (seat["name"], seat["wins"]) == ("Sam", 1)


def test_the_pages_say_so_and_offer_the_way_back_only_to_the_host(as_user, code, owner, sam):
    host, removed, page = as_user(owner), as_user(sam), f"/tables/{code}/"
    assert "Allow back" in host.post(f"{page}free/", {"person": sam.pk}, follow=True).text
    for action in ("sit", "watch"):
        text = removed.post(f"{page}{action}/", follow=True).text
        assert (text.count("The host has removed you"), "Join the table" in text, "Your name" in text) == (
            1,
            False,
            False,
        )
    assert page not in removed.get("/").text
    host.post(f"{page}admit/", {"person": sam.pk})
    assert draw(removed, "table", code, "removed").go == page
    assert "Join the table" in removed.get(page).text


def test_leaving_first_does_not_escape_it(code, owner, sam):
    tables.leave(code, sam)
    tables.remove(code, owner, sam.pk)
    with refused(403, "removed"):
        tables.sit(code, sam)


@pytest.mark.parametrize("has_been_there", [False, True])
def test_nor_does_signing_in(code, owner, other, sam, has_been_there):
    if has_been_there:
        tables.wait_for_a_seat(code, other)
    tables.free_seat(code, owner, 1)
    merging.merge(sam, other)
    assert [(member.user, member.wins) for member in seating.read(code).removed] == [(other, 1)]


def test_nor_does_a_suspension(owner, other):
    code = table_of(owner, other)
    tables.free_seat(code, owner, 1)
    moderation.impose(make_moderator(), other, "suspend", "Rude")
    User.objects.update(is_active=True)
    with refused(403, "removed"):
        tables.sit(code, other)


def test_someone_who_leaves_can_come_back_to_their_score(code, sam):
    tables.leave(code, sam)
    assert seating.read(code).by_seat[1] is None
    tables.sit(code, sam)
    assert seating.read(code).by_seat[1].wins == 1


def test_a_host_who_frees_their_own_seat_is_not_kept_out(code, owner):
    tables.free_seat(code, owner, 0)
    assert seating.read(code).by_seat[0] is None
    tables.sit(code, owner)
    assert seating.read(code).by_seat[0].user == owner
