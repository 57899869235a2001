"""Making, joining, leaving and owning a room, through its pages."""

import json
import re

import pytest

from accounts.models import User
from core import limits
from daily.services.leagues import ranking
from players.services import deletion, export, moderation
from rooms.models import Membership, Room
from rooms.services import joining, owning, rulings, succession
from tests.accounts.signing import signed_in
from tests.daily.leagues.forming import tab_of
from tests.daily.playing import DAY, account, grade, win
from tests.ludo_site.histories import make_moderator
from tests.rooms.forming import membership, names, room_of


def twice(user, path, data=None):
    """Send a form twice, and give the page that the second answer leads to."""
    client = signed_in(user)
    pages = [client.post(path, data, follow=True) for _tap in range(2)]
    assert [page.status_code for page in pages] == [200, 200]
    return pages[1]


def test_an_account_makes_one_room_however_often_the_form_is_sent(day, owner):
    page = twice(owner, "/rooms/new/", {"name": "  Friday   <b>club</b> "})
    room = Room.objects.get()
    assert (room.name, names(room)) == ("Friday <b>club</b>", ["*ada"])
    assert f'value="http://testserver/rooms/{room.code}/"' in page.text


def test_a_name_stays_text_on_every_page(day, client, owner, other):
    room = room_of(owner, name='"><img src=x>%(name)s{{ 1 }}')
    home, member = room.get_absolute_url(), signed_in(owner)
    game = win(owner).game.get_absolute_url()
    pages = [member.get(path) for path in (home, f"{home}members/", "/rooms/", "/daily/", game, tab_of(room))]
    moderator = signed_in(make_moderator())
    pages += [moderator.get(f"/admin/rooms/room/{part}") for part in ("", f"{room.id}/change/")]
    for page in [*pages, client.get(home)]:
        assert "<img src=x" not in page.text
        assert "&quot;&gt;&lt;img src=x&gt;%(name)s{{ 1 }}" in page.text


@pytest.mark.parametrize("name", ["", "\u200b ", "n" * 51, "a\0b", "a\u202eb"])
def test_a_bad_name_is_refused_and_stays_in_the_form(room, owner, name):
    for path in ("/rooms/new/", f"/rooms/{room.code}/name/"):
        page = signed_in(owner).post(path, {"name": name})
        assert (page.status_code, 'id="name-error"' in page.text) == (400, True)
        assert f'name="name" value="{name}"' in page.text
    assert [each.name for each in Room.objects.all()] == ["The office"]


def test_choosing_a_language_beside_a_refused_name_leads_back_to_its_form(room, owner):
    client, home = signed_in(owner), room.get_absolute_url()
    for path, form in {"/rooms/new/": "/rooms/", f"{home}name/": f"{home}members/"}.items():
        assert f'name="next" value="{form}"' in client.post(path, {"name": ""}).text


def test_every_sign_in_link_on_an_invitation_leads_back_to_it(room, client):
    for path, links in {room.get_absolute_url(): 2, "/rooms/": 1}.items():
        assert re.findall('href="/accounts/login/(.*?)"', client.get(path).text) == [f"?next={path}"] * links


def test_making_rooms_is_rate_limited(day, owner, settings, monkeypatch):
    settings.LUDO_RATE_LIMITS = True
    monkeypatch.setitem(limits.LIMITS, "new rooms and tournaments", (2, 3600))
    client = signed_in(owner)
    statuses = [client.post("/rooms/new/", {"name": name}).status_code for name in "abc"]
    statuses.append(client.post("/api/v1/rooms/", {"name": "d"}, "application/json").status_code)
    assert (statuses, Room.objects.count()) == ([302, 302, 429, 429], 2)


def test_a_visitor_with_the_link_sees_only_the_name_and_only_a_post_joins(room, client, owner, stranger):
    grade(win(owner), 91.5)
    home = room.get_absolute_url()
    for visitor in (client, signed_in(stranger), signed_in(make_moderator())):
        for part in ("", "members/", "champions/", "days/today/", "months/2031-03/", "months/2031-03.csv"):
            page = visitor.get(tab_of(room) + part, follow=True).text
            assert ("The office" in page, "bram" in page, "91.5" in page) == (True, False, False)
        assert visitor.get(f"{home}join/").status_code == 405
    assert (names(room), User.objects.filter(is_guest=True).count()) == (["*ada", "bram"], 0)
    assert "bram" not in client.get(home).text
    assert "bram" in twice(stranger, f"{home}join/").text
    assert names(room) == ["*ada", "bram", "cleo"]


def test_a_full_room_and_a_player_in_too_many_say_so(room, owner, stranger, monkeypatch):
    client, home = signed_in(stranger), room.get_absolute_url()
    monkeypatch.setattr(joining, "MOST_MEMBERS", 2)
    assert "This room is full" in client.get(home).text
    assert client.post(f"{home}join/").status_code == 409
    monkeypatch.setattr(joining, "MOST_ROOMS", 1)
    room_of(stranger)
    assert "Leave one first" in client.get(room_of(account("eva")).get_absolute_url()).text
    page = client.post("/rooms/new/", {"name": "One more"})
    assert ("Leave one first" in page.text, 'value="One more"' in page.text) == (True, True)


def test_the_owner_renames_it(room, owner):
    page = twice(owner, f"/rooms/{room.code}/name/", {"name": "دفتر"})
    assert "<h1><bdi>دفتر</bdi></h1>" in page.text


def test_a_replaced_link_lets_nobody_join_and_still_leads_members_in(room, owner, other, stranger):
    old = room.get_absolute_url()
    twice(owner, f"{old}link/")
    room.refresh_from_db()
    new, outsider = room.get_absolute_url(), signed_in(stranger)
    assert (new != old, room.former_codes.count()) == (True, 1)
    for answer in (outsider.get(old), outsider.post(f"{old}join/"), outsider.get(f"/api/v1{old}")):
        assert (answer.status_code, room.code in answer.text) == (404, False)
    assert signed_in(other).get(f"{old}members/?a=1").url == f"{new}members/?a=1"
    assert outsider.post(f"{new}join/").url == new


def test_a_removed_member_stays_out_until_the_owner_allows_them_back(room, owner, other):
    home, removed = room.get_absolute_url(), signed_in(other)
    member = f"{home}members/{membership(room, other)}/"
    assert "Allow back" in twice(owner, f"{member}remove/").text
    page = removed.get(home).text
    assert ("The owner removed you" in page, "You are invited" in page) == (True, False)
    assert (removed.post(f"{home}join/").status_code, names(room)) == (403, ["*ada"])
    twice(owner, f"{member}allow/")
    assert names(room) == ["*ada"]
    removed.post(f"{home}join/")
    assert names(room) == ["*ada", "bram"]


@pytest.mark.parametrize("rejoins", [False, True])
def test_a_member_who_left_while_the_owners_page_was_open_is_removed_all_the_same(
    room, clock, owner, other, rejoins
):
    home, stale = room.get_absolute_url(), membership(room, other)
    joining.leave(room.code, other)
    clock.shift(31 * DAY)
    if rejoins:
        joining.join(room.code, other)
    assert twice(owner, f"{home}members/{stale}/remove/").text.count("Allow back") == 1
    assert (signed_in(other).post(f"{home}join/").status_code, names(room)) == (403, ["*ada"])


def test_an_owner_cannot_touch_themselves_or_a_member_of_another_room(room, owner, other, stranger):
    elsewhere = room_of(stranger, other)
    client, members = signed_in(owner), f"/rooms/{room.code}/members"
    for number in (membership(room, owner), membership(elsewhere, other), 10**30):
        assert client.get(f"{members}/{number}/").status_code == 302
        for action in ("remove", "hand-over", "allow"):
            assert client.post(f"{members}/{number}/{action}/").status_code in (302, 409)
    assert (names(room), names(elsewhere)) == (["*ada", "bram"], ["*cleo", "bram"])


def test_the_owner_hands_it_over_and_is_then_an_ordinary_member(room, owner, other):
    home = room.get_absolute_url()
    page = twice(owner, f"{home}members/{membership(room, other)}/hand-over/")
    assert (names(room), "Delete the room" in page.text) == (["ada", "*bram"], False)
    assert signed_in(owner).post(f"{home}delete/").status_code == 403


def test_the_owner_deletes_it_and_the_results_stay(room, owner, other):
    win(other)
    twice(owner, f"/rooms/{room.code}/delete/")
    assert (Room.objects.count(), Membership.objects.count(), other.daily_attempts.count()) == (0, 0, 1)


def test_anyone_can_leave_and_the_last_to_go_takes_the_room_with_them(room, owner, other):
    twice(owner, f"/rooms/{room.code}/leave/")
    assert names(room) == ["*bram"]
    twice(other, f"/rooms/{room.code}/leave/")
    assert not Room.objects.exists()


def test_a_deleted_owners_room_goes_to_the_longest_standing_member_who_can_sign_in(
    room, owner, other, stranger
):
    for user in (stranger, account("dev")):
        joining.join(room.code, user)
    room_of(owner, name="Alone")
    moderation.impose(make_moderator(), other, "suspend", "Abuse")
    deletion.erase(owner)
    assert (names(room), Room.objects.count()) == (["bram", "*cleo", "dev"], 1)


def test_a_suspended_owners_room_passes_on_at_once_or_to_the_next_who_joins(room, owner, stranger):
    alone, moderator = room_of(owner, name="Alone"), make_moderator()
    moderation.impose(moderator, owner, "suspend", "Abuse")
    assert (names(room), names(alone)) == (["ada", "*bram"], ["*ada"])
    joining.join(alone.code, stranger)
    hand_back = f"/rooms/{alone.code}/members/{membership(alone, owner)}/hand-over/"
    assert signed_in(stranger).post(hand_back).status_code == 409
    moderation.lift(moderator, owner, "suspend", "On appeal")
    assert (names(room), names(alone)) == (["*ada", "bram"], ["*ada", "cleo"])


def test_whoever_runs_a_room_for_a_suspended_owner_can_take_nothing_for_good(room, owner, other, stranger):
    moderator, home, client = make_moderator(), room.get_absolute_url(), signed_in(other)
    joining.join(room.code, stranger)
    moderation.impose(moderator, owner, "suspend", "Abuse")
    page = client.get(f"{home}members/").text
    assert ("in place of a suspended owner" in page, "Delete the room" in page) == (True, False)
    for path in ("delete/", f"members/{membership(room, owner)}/remove/"):
        assert client.post(home + path).status_code == 409
    client.post(f"{home}members/{membership(room, stranger)}/hand-over/")
    assert names(room) == ["ada", "bram", "*cleo"]
    moderation.lift(moderator, owner, "suspend", "On appeal")
    assert names(room) == ["*ada", "bram", "cleo"]
    signed_in(owner).post(f"{home}delete/")
    assert not Room.objects.exists()


@pytest.mark.parametrize(("lifted", "owners"), [("ada bram", "ada ada"), ("bram ada", "bram ada")])
def test_a_room_goes_back_to_its_first_owner_when_their_stand_in_was_suspended_too(
    room, owner, other, stranger, lifted, owners
):
    moderator, found = make_moderator(), []
    joining.join(room.code, stranger)
    for user in (owner, other):
        moderation.impose(moderator, user, "suspend", "Abuse")
    for name in lifted.split():
        moderation.lift(moderator, User.objects.named(name), "suspend", "On appeal")
        found.append(room.memberships.get(is_owner=True).user.username)
    assert (found, succession.is_lent(room)) == (owners.split(), False)


def test_each_other_member_is_told_once_that_the_ranking_or_the_owner_changed(room, owner, other, stranger):
    joining.join(room.code, stranger)

    def told(user):
        client = signed_in(user)
        is_marked = "Changed" in client.get("/daily/").text
        assert ("Changed" in client.get("/rooms/").text) == is_marked
        news = re.findall('<p class="note warning" role="status">(.*?)</p>', client.get(home).text)
        assert is_marked == bool(news)
        return news

    home = room.get_absolute_url()
    owning.rename(room.code, owner, "A new name")
    ranking.change(room.code, owner, "accuracy")
    assert told(other) == []
    ranking.change(room.code, owner, "results")
    owning.hand_over(room.code, owner, membership(room, other))
    ranked = "The owner changed the ranking. This room’s daily is now ranked by result."
    assert told(other) == [ranked, "You are now the owner of this room."]
    assert told(stranger) == [ranked, "The owner of this room is now bram."]
    assert told(owner) == told(other) == told(stranger) == []
    deletion.erase(other)
    assert told(stranger) == ["The owner of this room is now ada."]


def test_the_deletion_page_says_what_becomes_of_each_room(room, owner, other):
    room_of(owner, name="Alone")
    room_of(other, owner, name="Not hers")
    page = signed_in(owner).get("/accounts/delete/").text
    assert re.findall("Your room <bdi>(.*?)</bdi> (goes|has no other)", page) == [
        ("Alone", "has no other"),
        ("The office", "goes"),
    ]
    assert all(word in page for word in ("finished months", "tournaments", "tables", "puzzle"))


def test_the_export_has_each_membership_but_no_link_and_no_other_member(room, owner):
    text = "".join(export.as_json(owner))
    own = {"name": "The office", "is_owner": True, "removed": False, "left_at": None, "claim": None}
    own["joined_at"] = "2031-03-10T12:00:00Z"
    assert json.loads(text)["leagues"] == [own]
    assert json.loads(text)["rooms"] == [own | {"your_name": "", "called_everyone_at": None}]
    assert (room.code in text, "bram" in text) == (False, False)


def test_nothing_is_left_removed_or_handed_over_with_one_tap(room, owner, other):
    client, home = signed_in(owner), room.get_absolute_url()
    pages = [client.get(f"{home}members/{part}").text for part in ("", f"{membership(room, other)}/")]
    rulings.close(room.id, "Its name")
    pages.append(client.get(home).text)
    losses = 'action="[^"]*/(leave|remove|hand-over|delete|link)/"'
    assert [len(re.findall(losses, page)) for page in pages] == [3, 2, 1]
    assert not re.findall(losses, re.sub("(?s)<details>.*?</details>", "", "".join(pages)))


def test_a_link_that_works_only_on_this_computer_says_so(room, owner, settings):
    client, said = signed_in(owner), []
    for settings.LUDO_SITE_URL in ("http://localhost:8000", "https://ludo.example.org"):
        said.append("works only on this computer" in client.get(room.get_absolute_url()).text)
    assert said == [True, False]
