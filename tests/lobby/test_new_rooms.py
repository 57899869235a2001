"""A table's chat, and making a room of a table."""

import pytest

from accounts.models import Alert, AlertSettings
from games.services import actions
from lobby.models import RoomResult, Table
from lobby.services import room_scores, seating, tables
from lobby.services.terms import usual_in
from players.services import merging
from rooms.models import Room
from rooms.services import access, joining, owning
from tests import starting
from tests.accounts.devices import give_device
from tests.games.playing import once_both_have_rolled
from tests.lobby.sitting import guest, start, table_of
from tests.parts import draw, news_for


def write(client, code, text="Eight o’clock?"):
    return client.post(f"/api/v1/tables/{code}/messages/", {"text": text}, "application/json").status_code


def members(room):
    return [member.called for member in access.named_members(room.pk)]


@pytest.fixture
def strangers(owner, other):
    """The table of two people whom the queue paired, after their duel."""
    actions.resign(once_both_have_rolled(starting.start("duel", [owner, other])).game.id, other)
    return Table.objects.get()


def test_those_seated_chat_on_the_page_and_the_board_and_nobody_else_does(
    as_user, client, owner, other, stranger
):
    code = table_of(owner, other, seats=2)
    tables.wait_for_a_seat(code, stranger)
    assert [write(as_user(each), code) for each in (other, stranger)] == [201, 403]
    readers = (as_user(owner), as_user(stranger), client)
    assert ["Eight" in each.get(f"/tables/{code}/").text for each in readers] == [True, False, False]
    game = start(code).game
    assert ['id="chat"' in each.get(game.get_absolute_url()).text for each in readers] == [True, False, False]
    actions.make_void(game.id)
    tables.remove(code, owner, other.pk)
    assert write(as_user(other), code) == 403


def test_one_tap_makes_a_room_with_the_tables_people_names_score_rules_and_messages(as_user, owner, other):
    code, nani, host = table_of(owner, other, seats=2, turn_seconds=None), guest(), as_user(owner)
    actions.resign(start(code).game.id, other)
    tables.remove(code, owner, other.pk)
    tables.sit(code, nani, name="Nani")
    actions.resign(start(code).game.id, owner)
    actions.make_void(start(code).game.id)
    nani.nickname = "Mrs Rao"
    nani.save()
    write(as_user(nani), code)
    page = as_user(nani).get(f"/tables/{code}/")
    assert ("Make this a room" in page.text, "Make this a room" in host.get(f"/tables/{code}/").text) == (
        False,
        True,
    )
    as_user(nani).post(f"/tables/{code}/room/")
    assert not Room.objects.exists()
    assert {host.post(f"/tables/{code}/room/").url for _tap in range(2)} == {
        Room.objects.get().get_absolute_url()
    }
    room = Room.objects.get()
    assert (room.name, members(room), access.as_member(room.code, owner).is_owner) == (
        "ada’s room",
        ["ada", "Nani"],
        True,
    )
    assert [(line.member.called, *line[1:]) for line in room_scores.lines(room.pk)] == [
        ("Nani", 1, 1),
        ("ada", 1, 2),
    ]
    assert usual_in(room.pk).are_those_of(seating.find(code))
    said = host.get(f"/api/v1/rooms/{room.code}/messages/").json()["results"]
    assert [(each["name"], each["text"]) for each in said] == [("Nani", "Eight o’clock?")]
    assert news_for(as_user(nani), page).go
    assert "Eight" in host.get(f"/tables/{code}/").text


def test_no_room_is_made_if_someone_would_be_left_out(as_user, owner, other, monkeypatch):
    monkeypatch.setattr(joining, "MOST_ROOMS", 1)
    joining.create(other, "Office")
    code = table_of(owner, other)
    assert (
        "bram cannot be in any more rooms" in as_user(owner).post(f"/tables/{code}/room/", follow=True).text
    )
    assert (Room.objects.count(), seating.find(code).room, write(as_user(other), code)) == (1, None, 201)


def test_a_stranger_is_in_no_chat_or_room_until_they_choose_it(as_user, strangers, owner, other):
    code, first, second = strangers.code, as_user(owner), as_user(other)
    assert 'id="chat"' not in first.get(f"/games/{strangers.game_id}/").text
    for _tap in range(2):
        first.post(f"/tables/{code}/room/")
    room = Room.objects.get()
    assert (members(room), write(first, code), RoomResult.objects.count()) == (["ada"], 403, 0)
    assert "Join their room" in draw(second, "table", code, "seated", strangers.game_id).text
    assert second.post(f"/tables/{code}/room/").url == room.get_absolute_url()
    assert (members(room), write(first, code)) == (["ada", "bram"], 201)
    assert [line[1:] for line in room_scores.lines(room.pk)] == [(1, 1), (0, 1)]


def test_a_stranger_who_has_left_is_not_brought_into_the_room(as_user, client, strangers, owner, other):
    tables.leave(strangers.code, other)
    assert as_user(other).post(f"/api/v1/tables/{strangers.code}/room/").status_code == 403
    answer = as_user(owner).post(f"/api/v1/tables/{strangers.code}/room/").json()
    assert (answer["offered_room"], RoomResult.objects.count()) == (Room.objects.get().code, 0)
    assert "offered_room" not in client.get(f"/api/v1/tables/{strangers.code}/").json()


def test_replacing_a_rooms_link_takes_back_its_offer_to_a_stranger(as_user, strangers, owner, other):
    path = f"/api/v1/tables/{strangers.code}/"
    room = owning.replace_link(as_user(owner).post(f"{path}room/").json()["offered_room"], owner)
    assert room.code not in as_user(other).get(path).text + as_user(other).post(f"{path}room/").text
    assert members(room) == ["ada"]


def test_going_to_the_room_again_keeps_the_name_that_a_guest_has_typed_there(as_user, other):
    nani = guest()
    actions.resign(once_both_have_rolled(starting.start("duel", [nani, other])).game.id, other)
    path = f"/tables/{Table.objects.get().code}/room/"
    as_user(nani).post(path)
    room = joining.join(Room.objects.get().code, nani, "Nani")
    assert (as_user(nani).post(path).url, members(room)) == (room.get_absolute_url(), ["Nani"])


def test_someone_who_loses_their_seat_gets_no_alert_of_its_chat(as_user, owner, other, stranger):
    code = table_of(owner, other, stranger)
    for user in (other, stranger):
        give_device(user)
        AlertSettings.objects.create(user=user, chat=True)
    write(as_user(owner), code)
    tables.remove(code, owner, other.pk)
    assert Alert.objects.get().user == stranger
    tables.leave(code, stranger)
    assert not Alert.objects.exists()


def test_a_guest_who_moves_to_a_device_with_its_own_guest_keeps_their_name_at_a_table(owner):
    code, old, new = table_of(owner), guest(1), guest(2)
    tables.sit(code, old, name="Nani")
    merging.merge(old, new)
    assert [(each.user, each.called) for each in seating.read(code).seated[1:]] == [(new, "Nani")]


def test_a_table_becomes_a_room_in_urdu(as_user, owner):
    as_user(owner).post(f"/tables/{table_of(owner)}/room/", headers={"Accept-Language": "ur"})
    assert Room.objects.get().name == "ada کا روم"
