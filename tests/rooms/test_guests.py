"""Guests as members: their names, their daily, signing in and being pruned."""

import re

import pytest
from django.test import Client

from accounts.models import User
from daily.models import MonthEntry
from players.services import merging, pruning
from rooms.models import Room
from rooms.services import joining, owning
from tests.accounts.signing import Browser, sign_up, signed_in
from tests.daily.leagues.forming import tab_of, table
from tests.daily.leagues.playing import play_and_resign
from tests.daily.playing import DAY, board, grade, guest, win
from tests.rooms.forming import membership, names, room_of


def join(room, name):
    """A visitor's client, and the guest that joining made."""
    client = Client()
    answer = client.post(f"{room.get_absolute_url()}join/", {"your_name": name})
    assert answer.url == room.get_absolute_url()
    return client, answer.wsgi_request.user


def test_a_visitor_who_sends_each_form_twice_is_one_guest_in_one_room(db):
    maker, friend = Browser(), Browser()
    for copy in (maker.copy(), maker):
        home = copy.post("/rooms/new/", maker.form(name="Us", your_name=" Grand  ma ")).url
    for copy in (friend.copy(), friend):
        copy.post(f"{home}join/", friend.form(your_name="दादी"))
    assert (names(Room.objects.get()), User.objects.count()) == (["*Grand ma", "दादी"], 2)


@pytest.mark.parametrize("name", ["n" * 21, "a\u202eb"])
def test_a_bad_name_makes_no_guest_and_stays_in_the_form(room, client, name):
    for path in ("/rooms/new/", f"{room.get_absolute_url()}join/"):
        page = client.post(path, {"name": "Us", "your_name": name})
        assert (page.status_code, 'id="your-name-error"' in page.text) == (400, True)
        assert f'name="your_name" value="{name}"' in page.text
    assert not User.objects.filter(is_guest=True).exists()
    page = join(room, "Sam")[0].post(f"{room.get_absolute_url()}your-name/", {"your_name": name})
    assert (page.status_code, 'value="The office"' in page.text, names(room)[-1]) == (400, False, "Sam")


def test_namesakes_are_told_apart_and_keep_their_numbers(room):
    first = join(room, "Sam")[1]
    second = join(room, "sam")[0]
    join(room, "Bram")
    assert names(room) == ["*ada", "bram", "Sam", "sam 2", "Bram (guest)"]
    joining.leave(room.code, first)
    assert names(room)[2] == "sam 2"
    second.post(f"{room.get_absolute_url()}your-name/", {"your_name": "Uncle Sam"})
    assert names(room)[2] == "Uncle Sam"


def test_a_typed_name_stays_text_on_every_page(room, owner):
    client, sam = join(room, "<img src=x>/..")
    grade(win(sam), 80)
    client.post(f"{room.get_absolute_url()}call/")
    home, ada = room.get_absolute_url(), signed_in(owner)
    paths = [home, f"{home}members/", f"{home}members/{membership(room, sam)}/", tab_of(room), "/rooms/"]
    for path in paths:
        page = ada.get(path).text
        assert ("<img src=x" in page, "&lt;img src=x&gt;/.." in page) == (False, True), path


def test_a_guest_is_ranked_in_their_room_but_on_no_leaderboard_and_keeps_that_on_signing_up(room, owner):
    client, sam = join(room, "Sam")
    grade(win(sam), 90)
    grade(win(owner), 70)
    assert table(room) == [(1, "Sam", 2, 1), (2, "ada", 1, 1), (3, "bram", 0, 0)]
    assert (board(), client.get(tab_of(room)).context["day"].note) == ([(1, "ada")], None)
    assert "In the lead: <bdi>Sam</bdi>" in client.get(room.get_absolute_url()).text
    sign_up(client, "samuel")
    assert (table(room)[0], names(room)[-1]) == ((1, "samuel", 2, 1), "samuel")


def test_a_guests_daily_game_opens_under_the_name_that_they_typed(room, owner):
    play_and_resign(join(room, "Aunt/Mo")[1], choice=0)
    play_and_resign(owner, choice=-1)
    ada = signed_in(owner)
    [link] = re.findall(r'href="([^"]*/Guest-\d+/)"', ada.get(tab_of(room)).text)
    assert "The game of <bdi>Aunt/Mo</bdi>" in ada.get(link).text


def test_a_guest_champion_keeps_the_title_after_leaving_and_after_signing_in(room, clock, stranger):
    sam = join(room, "Sam")[1]
    grade(win(sam), 90)
    clock.shift(30 * DAY)
    joining.leave(room.code, sam)
    join(room, "Sam")
    assert table(room, "2031-03")[0] == (1, "Sam 2", 1, 1)
    merging.merge(sam, stranger)
    assert table(room, "2031-03")[0] == (1, "cleo", 1, 1)


def test_a_month_in_which_both_played_keeps_both_rows(room, clock, owner):
    sam = join(room, "Sam")[1]
    grade(win(sam), 70)
    grade(win(owner), 90)
    clock.shift(30 * DAY)
    merging.merge(sam, owner)
    assert table(room, "2031-03")[:2] == [(1, "ada", 2, 1), (2, "Anonymous", 1, 1)]
    assert MonthEntry.objects.count() == 3


@pytest.mark.parametrize(
    ("as_guest", "as_account", "after"),
    [
        ("owner", "never", "owner"),
        ("owner", "member", "owner"),
        ("owner", "left", "owner"),
        ("owner", "removed", "owner"),
        ("member", "never", "member"),
        ("member", "member", "member"),
        ("member", "left", "member"),
        ("member", "removed", "removed"),
        ("left", "member", "member"),
        ("left", "left", "left"),
        ("removed", "never", "removed"),
        ("removed", "left", "removed"),
        ("removed", "member", "member"),
    ],
)
def test_a_guest_who_signs_in_is_one_person_in_the_room(day, owner, other, as_guest, as_account, after):
    sam = guest()
    host = sam if as_guest == "owner" else owner
    room = room_of(host, owner)
    for user, state in ((sam, as_guest), (other, as_account)):
        if state != "never":
            joining.join(room.code, user, "Sam")
        if state == "left":
            joining.leave(room.code, user)
        if state == "removed":
            owning.remove(room.code, host, membership(room, user))
    merging.merge(sam, other)
    stay = room.memberships.get(user=other)
    state = "removed" if stay.removed else "left" if stay.left_at else "owner" if stay.is_owner else "member"
    assert (state, stay.name, room.memberships.filter(is_owner=True).count()) == (after, "", 1)


def test_a_guest_who_comes_from_another_device_keeps_the_names_typed_on_both(room, owner):
    here, there, second = join(room, "Sam")[1], guest(99999), room_of(owner)
    joining.join(second.code, there, "Uncle")
    merging.merge(here, there)
    assert (names(room)[-1], names(second)[-1]) == ("Sam", "Uncle")


def test_a_guest_and_their_session_are_kept_while_their_room_is_in_use(room, clock, owner):
    client, sam = join(room, "Sam")
    client.get(room.get_absolute_url())
    gone = join(room, "Gone")[1]
    joining.leave(room.code, gone)

    def guests_after(days):
        clock.shift(days * DAY)
        pruning.prune()
        return list(User.objects.filter(is_guest=True))

    clock.shift(80 * DAY)
    signed_in(owner).get(tab_of(room))
    assert guests_after(80) == [sam]
    assert "Who is here" in client.get(room.get_absolute_url()).text
    assert (guests_after(89), guests_after(2), names(room)) == ([sam], [], ["*ada", "bram"])
