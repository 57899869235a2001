"""The room's own page, and the list of rooms."""

import re
from datetime import timedelta

from chat.services import conversations, writing
from live.parts import RELOAD
from players.services import moderation
from rooms.services import calling, joining, owning, rulings
from tests.accounts.signing import signed_in
from tests.daily.playing import account
from tests.ludo_site.histories import make_moderator
from tests.parts import news_for
from tests.rooms.forming import membership, room_of


def faces(text):
    """The names, with a star before those who are here."""
    found = re.findall(r'(?s)<li id="face-\d+"( class="here")?>.*?<bdi>(.*?)</bdi>', text)
    return ["*" * bool(here) + name for here, name in found]


def test_the_page_follows_who_comes_and_goes(room, clock, owner, other, stranger):
    ada, home = signed_in(owner), room.get_absolute_url()
    page = ada.get(home)
    assert faces(page.text) == ["*ada", "bram"]
    signed_in(stranger).post(f"{home}join/", follow=True)
    assert faces(news_for(ada, page).text) == ["*ada", "*cleo", "bram"]
    clock.shift(timedelta(seconds=16))
    bram = signed_in(other)
    news_for(bram, bram.get(f"/leagues/{room.code}/"))
    assert faces(news_for(ada, page).text) == ["*ada", "*bram", "cleo"]
    moderation.impose(make_moderator(), other, "suspend", "Abuse")
    assert faces(news_for(ada, page).text) == ["*ada", "cleo"]


def test_a_large_room_shows_those_who_are_here_and_counts_the_rest(room, owner):
    for number in range(20):
        joining.join(room.code, last := account(f"p{number}"))
    signed_in(last).get(room.get_absolute_url())
    page = signed_in(owner).get(room.get_absolute_url()).text
    assert (faces(page)[:3], len(faces(page)), ">+14<" in page) == (["*ada", "*p19", "bram"], 8, True)


def test_an_open_page_is_shut_to_someone_who_was_removed_and_when_the_room_is_closed(room, owner, other):
    clients = [signed_in(other), signed_in(owner)]
    pages = [client.get(room.get_absolute_url()) for client in clients]

    def shut():
        return [news_for(client, page).go == RELOAD for client, page in zip(clients, pages, strict=True)]

    owning.remove(room.code, owner, membership(room, other))
    assert shut() == [True, False]
    rulings.close(room.id, "Its name")
    assert shut() == [True, True]


def test_a_list_puts_the_rooms_with_something_new_first_and_says_what(day, owner, other):
    called, written, visited, closed, _quiet = (
        room_of(other, owner, name=name) for name in ("Called", "Written", "Visited", "Closed", "Quiet")
    )
    calling.call(called.code, other)
    for room in (written, written, closed):
        writing.send(conversations.open_as(room.conversation_id, other), "Eight o’clock?")
    signed_in(other).get(visited.get_absolute_url())
    rulings.close(closed.id, "Its name")
    entries = re.findall('(?s)<a id="room-.*?</a>', signed_in(owner).get("/rooms/").text)
    assert [" ".join(re.sub("<[^>]*>", "", entry).split()) for entry in entries] == [
        "Called bram is calling everyone to play. Just now",
        "Written 2 new messages",
        "Visited 1 person here now",
        "Quiet Nothing new",
        "Closed Closed by a moderator",
    ]


def test_the_home_page_lists_two_rooms_before_anything_else_and_only_to_their_members(day, owner, other):
    for number in range(4):
        room_of(owner, name=f"Room {number}")
    page = signed_in(owner).get("/").text
    assert re.findall(r"<bdi>Room (\d)", page) == ["3", "2"]
    assert page.index("All your rooms (4)") < page.index('id="play-computer"')
    assert "own-rooms" not in signed_in(other).get("/").text
