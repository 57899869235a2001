from datetime import timedelta

import pytest
from django.db import transaction

from accounts.models import Alert, AlertSettings
from chat.services import conversations, writing
from players.services import deletion
from rooms.services import calling, joining, owning, rulings
from tests.accounts.devices import give_device
from tests.accounts.signing import signed_in
from tests.daily.playing import account, guest
from tests.parts import news_for
from tests.rooms.forming import membership

MINUTE = timedelta(minutes=1)
CALLING = "<bdi>ada</bdi> is calling everyone to play."


def alerted():
    return sorted(Alert.objects.values_list("user__username", flat=True))


def test_a_call_alerts_the_other_members_who_have_not_muted_the_room(room, owner, other, stranger):
    muted, gone = account("mute"), account("gone")
    for user in (muted, gone):
        joining.join(room.code, user)
    joining.leave(room.code, gone)
    writing.mute(conversations.open_as(room.conversation_id, muted), True)
    for user in (owner, other, stranger, muted, gone):
        give_device(user)
    signed_in(owner).post(f"{room.get_absolute_url()}call/")
    alert = Alert.objects.get()
    assert (alert.user, alert.title, alert.page) == (other, "The office", room.get_absolute_url())
    assert alert.body == "ada is calling everyone to play."


def test_a_call_that_is_rolled_back_alerts_nobody(room, owner, other):
    give_device(other)
    with transaction.atomic():
        calling.call(room.code, owner)
        assert alerted() == ["bram"]
        transaction.set_rollback(True)
    assert alerted() == []


def test_a_room_is_called_once_in_ten_minutes_whoever_asks(room, clock, owner, other):
    path, sam = f"/api/v1{room.get_absolute_url()}call/", guest()
    joining.join(room.code, sam)
    give_device(owner)
    assert signed_in(sam).post(path).status_code == 204
    Alert.objects.all().delete()
    assert signed_in(sam).post(path).status_code == 204
    deletion.erase(sam)
    clock.shift(9 * MINUTE)
    refused = signed_in(other).post(path)
    assert (refused.status_code, refused["Retry-After"], alerted()) == (429, "60", [])
    page = signed_in(other).post(f"{room.get_absolute_url()}call/", follow=True).text
    assert ("can be in 1 minute." in page, 'form="call-everyone"' in page) == (True, False)
    clock.shift(MINUTE)
    assert (signed_in(other).post(path).status_code, alerted()) == (204, ["ada"])


def test_a_member_with_no_alerts_sees_the_call_on_each_open_page_for_half_an_hour(room, clock, owner, other):
    client, home = signed_in(other), room.get_absolute_url()
    pages = [client.get(path) for path in ("/rooms/", home, f"{home}members/", f"/leagues/{room.code}/")]
    calling.call(room.code, owner)
    assert all(CALLING in news_for(client, page).text for page in pages)
    assert CALLING not in signed_in(owner).get("/rooms/").text
    clock.shift(29 * MINUTE)
    assert "29 minutes ago" in client.get(home).text
    clock.shift(MINUTE)
    assert CALLING not in client.get(home).text + client.get("/rooms/").text


def test_a_call_from_another_page_goes_back_there_but_never_off_the_site(room, owner):
    client, path = signed_in(owner), f"{room.get_absolute_url()}call/"
    assert "You have called everyone" in client.post(path, {"next": "/rules/"}, follow=True).text
    assert client.post(path, {"next": "https://elsewhere.example/"}).url == room.get_absolute_url()


@pytest.mark.parametrize("page", ["nowhere", "room"])
def test_a_bare_word_as_the_next_page_is_not_taken_for_the_name_of_a_view(room, owner, page):
    client = signed_in(owner)
    assert client.post(f"{room.get_absolute_url()}call/", {"next": page}).url == page
    assert client.get("/accounts/signup/", {"next": page}).url == page


@pytest.mark.parametrize(
    ("change", "still_alerted"),
    [
        (lambda room, owner, other: joining.leave(room.code, other), ["stays"]),
        (lambda room, owner, other: owning.remove(room.code, owner, membership(room, other)), ["stays"]),
        (lambda room, owner, other: owning.delete(room.code, owner), []),
        (lambda room, owner, other: rulings.close(room.id, "Its chat"), []),
    ],
    ids=["left", "removed", "deleted", "closed"],
)
def test_a_rooms_waiting_alerts_go_only_to_those_who_can_open_it(room, owner, other, change, still_alerted):
    for user in (other, account("stays")):
        joining.join(room.code, user)
        give_device(user)
        AlertSettings.objects.create(user=user, chat=True)
    calling.call(room.code, owner)
    writing.send(conversations.open_as(room.conversation_id, owner), "Eight?")
    assert len(alerted()) == 4
    change(room, owner, other)
    assert alerted() == still_alerted * 2


def test_only_a_member_of_an_open_room_can_call(room, owner, other, stranger):
    give_device(other)
    path = f"/api/v1{room.get_absolute_url()}call/"
    assert signed_in(stranger).post(path).json()["code"] == "not_a_member"
    rulings.close(room.id, "Its name")
    assert (signed_in(owner).post(path).json()["code"], alerted()) == ("closed", [])
