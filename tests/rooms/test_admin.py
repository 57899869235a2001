from unittest import mock

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.db import DatabaseError

from rooms.admin import RoomAdmin
from rooms.services import owning
from tests.accounts.signing import signed_in
from tests.ludo_site.histories import make_moderator
from tests.rooms.forming import names, room_of

LIST = "/admin/rooms/room/"


def test_a_moderator_finds_a_room_by_name_member_code_or_any_of_its_links(room, owner, stranger):
    room_of(stranger, name="Another")
    old, new = room.code, owning.replace_link(room.code, owner).code
    client = signed_in(make_moderator())
    for term in (
        "OFFIC",
        "Bram",
        new.upper(),
        f"Saturday: <https://ludo.example.org/rooms/{old}/members/>.",
    ):
        assert list(client.get(LIST, {"q": term}).context["cl"].result_list) == [room], term
    assert not client.get(LIST, {"closed": "yes"}).context["cl"].result_list


def test_a_moderator_closes_and_reopens_a_room_and_both_are_recorded(room, client, owner, other, stranger):
    moderator, home = signed_in(make_moderator()), room.get_absolute_url()
    page = f"{LIST}{room.id}/change/"
    assert moderator.post(page, {"reason": " "}).context["form"].errors
    for _click in range(2):
        moderator.post(page, {"reason": "Its <name>"})
    ada = signed_in(owner)
    for answer in (
        ada.get(home),
        ada.get(f"/leagues/{room.code}/months/2031-03.csv"),
        ada.post(f"{home}link/"),
    ):
        assert (answer.status_code, "closed this room: Its &lt;name&gt;" in answer.text) == (403, True)
    assert ada.get(f"/api/v1{home}").json()["code"] == "closed"
    assert "Closed by a moderator" in ada.get("/rooms/").text
    for answer in (client.get(home), signed_in(stranger).post(f"{home}join/")):
        assert (answer.status_code, "The office" in answer.text) == (404, False)
    signed_in(other).post(f"{home}leave/")
    moderator.post(page, {"reason": "On appeal", "reopen": "yes"})
    assert (ada.get(home).status_code, names(room)) == (200, ["*ada"])
    assert list(LogEntry.objects.order_by("id").values_list("change_message", flat=True)) == [
        "Closed the room: Its <name>",
        "Reopened the room: On appeal",
    ]


def test_staff_who_may_only_look_cannot_close(room, stranger):
    stranger.is_staff = True
    stranger.save()
    stranger.user_permissions.add(Permission.objects.get(codename="view_room"))
    client, page = signed_in(stranger), f"{LIST}{room.id}/change/"
    assert (client.get(page).status_code, client.post(page, {"reason": "No"}).status_code) == (200, 403)


def test_a_room_is_not_closed_unless_that_is_recorded(room):
    client = signed_in(make_moderator())
    with (
        mock.patch.object(RoomAdmin, "log_change", side_effect=DatabaseError),
        pytest.raises(DatabaseError),
    ):
        client.post(f"{LIST}{room.id}/change/", {"reason": "Its name"})
    room.refresh_from_db()
    assert room.close_reason == ""
