"""What is different at a table, or in a tournament, that anyone may join."""

import pytest

from accounts import blocks
from core.refusals import Conflict, Forbidden
from games.services import actions
from lobby.models import Table
from lobby.services import new_rooms, seating, tables
from players.services import moderation
from rooms.services import joining
from tests.lobby.sitting import cool_down, guest, public_table, start, table_of
from tests.ludo_site.histories import make_moderator

pytestmark = pytest.mark.usefixtures("later", "db")

RUDE = "big fucker"
CLUB_NIGHT = {"name": "Club night", "format": "knockout", "seats": 2}


def post(client, path, **body):
    return client.post(f"/api/v1/{path}", body, "application/json")


@pytest.mark.parametrize(("path", "body"), [("tables/", {"seats": 2}), ("tournaments/", CLUB_NIGHT)])
def test_it_is_private_unless_asked_for(as_user, owner, path, body):
    client = as_user(owner)
    private, public = post(client, path, **body).json(), post(client, path, **body, public=True).json()
    assert ("public" in private, public["public"]) == (False, True)
    assert client.get("/api/v1/lobby/").json()[path[:-1]] == [public["code"]]
    assert post(client, path, **body, public="yes").status_code == 400


def test_a_rooms_table_cannot_be_public_nor_a_public_table_a_room(as_user, owner, other):
    room = joining.create(owner, "Family")
    assert post(as_user(owner), "tables/", seats=2, room=room.code, public=True).status_code == 400
    with pytest.raises(Forbidden):
        new_rooms.make_room(public_table(owner, other), owner)


def test_the_form_never_makes_an_unused_private_table_public_or_the_reverse(as_user, owner):
    client, form = as_user(owner), {"rules": "family"}
    made = [client.post("/tables/new/", form | more).url for more in [{}, {"public": "on"}] * 2]
    assert made[:2] == made[2:]
    client.post(f"{made[0]}rules/", form | {"public": "on"})
    assert [Table.objects.get(code=url.split("/")[2]).public for url in made[:2]] == [False, True]


def test_strangers_get_no_chat_and_can_report_each_other(as_user, owner, other):
    code, client = public_table(owner, other), as_user(other)
    assert client.get(f"/api/v1/tables/{code}/messages/").json()["code"] == "no_chat"
    member = seating.read(code).member(owner)
    assert f"?table={code}&amp;member={member.pk}" in client.get(f"/tables/{code}/").text
    game = start(code).game
    assert game.origin.with_strangers
    assert 'id="chat"' not in client.get(game.get_absolute_url()).text


def test_a_rude_name_is_shown_to_friends_and_not_to_strangers(as_user, owner):
    visitor = guest()
    client, private, public = as_user(visitor), table_of(owner), public_table(owner)
    assert post(client, f"tables/{private}/sit/", name=RUDE).json()["seats"][1]["name"] == RUDE
    assert post(client, f"tables/{public}/sit/").json()["seats"][1]["name"] == visitor.username
    assert "cannot be shown that name" in client.get(f"/tables/{public}/").text
    code = post(as_user(owner), "tournaments/", **CLUB_NIGHT).json()["code"]
    assert post(client, f"tournaments/{code}/join/").json()["standings"][0]["name"] == visitor.username
    assert post(client, f"tables/{public}/sit/", name="Nazia").json()["seats"][1]["name"] == "Nazia"


def test_a_public_tournament_with_a_rude_name_is_refused(as_user, owner):
    answer = post(as_user(owner), "tournaments/", **CLUB_NIGHT | {"name": RUDE, "public": True})
    assert (answer.status_code, "Strangers would see" in answer.json()["detail"]) == (400, True)


@pytest.mark.parametrize("blocker", [0, 1])
def test_a_block_keeps_two_people_from_one_public_table_but_not_from_a_private_one(owner, other, blocker):
    pair = [owner, other]
    blocks.add(pair[blocker], pair[1 - blocker], "them")
    with pytest.raises(Conflict) as refused:
        public_table(owner, other)
    assert "block" not in refused.value.detail + refused.value.code
    assert len(seating.read(table_of(owner, other)).seated) == 2


def test_a_block_made_during_a_game_frees_the_later_seat_as_it_ends(owner, other):
    code = public_table(owner, other, seats=2)
    game = start(code).game
    blocks.add(other, owner, "them")
    actions.resign(game.id, other)
    assert [member.user for member in seating.read(code).seated] == [owner]


def test_a_block_made_at_the_table_holds_in_its_first_game(owner, other):
    code = public_table(owner, other)
    blocks.add(owner, other, "them")
    assert {seat.user for seat in start(code).seats} == {owner, None}


def test_a_cooldown_keeps_someone_from_public_tables_only(as_user, owner, other):
    cool_down(owner)
    with pytest.raises(Forbidden):
        tables.sit(public_table(other), owner)
    assert (
        "again in 2 minutes" in as_user(owner).post("/tables/new/", {"rules": "family", "public": "on"}).text
    )
    assert Table.objects.count() == 1
    assert len(seating.read(table_of(other, owner)).seated) == 2


@pytest.mark.parametrize(("terms", "keeps_seat"), [({}, False), ({"turn_hours": 24}, True)])
def test_a_seat_that_was_taken_before_a_cooldown_gives_no_live_game(owner, other, terms, keeps_seat):
    code = public_table(owner, other, **terms)
    cool_down(other)
    assert (other in {seat.user for seat in start(code).seats}) == keeps_seat


def test_a_tournament_leaves_the_lobby_with_a_host_who_is_suspended_and_has_no_heir(as_user, client, owner):
    post(as_user(owner), "tournaments/", **CLUB_NIGHT, public=True)
    moderation.impose(make_moderator(), owner, "suspend", "Its name is rude")
    assert client.get("/api/v1/lobby/").json()["tournaments"] == []


def test_a_name_that_is_too_long_is_refused_before_it_is_screened(as_user, owner):
    answer = post(as_user(owner), "tournaments/", **CLUB_NIGHT | {"name": f"{RUDE} " * 500, "public": True})
    assert (answer.status_code, "Strangers would see" in answer.json()["detail"]) == (400, False)
