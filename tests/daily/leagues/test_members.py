"""Making, joining, leaving and owning a league, through its pages."""

import json
import re

import pytest

from accounts.models import User
from core import limits
from daily.models import League, Membership
from daily.services.leagues import joining, owning
from players.services import deletion, export, moderation
from tests.accounts.signing import become_guest, sign_up, signed_in
from tests.daily.leagues.forming import league_of, membership, names, table
from tests.daily.playing import DAY, account, grade, win
from tests.ludo_site.histories import make_moderator


def twice(user, path, data=None):
    """Send a form twice, and give the page that the second answer leads to."""
    client = signed_in(user)
    pages = [client.post(path, data, follow=True) for _tap in range(2)]
    assert [page.status_code for page in pages] == [200, 200]
    return pages[1]


def test_an_account_makes_one_league_however_often_the_form_is_sent(day, owner):
    page = twice(owner, "/leagues/new/", {"name": "  Friday   <b>club</b> ", "ranked_by": "results"})
    league = League.objects.get()
    assert (league.name, league.ranked_by, names(league)) == ("Friday <b>club</b>", "results", ["*ada"])
    assert f'value="http://testserver/leagues/{league.code}/"' in page.text


def test_a_name_stays_text_on_every_page(day, client, owner, other):
    league = league_of(owner, name='"><img src=x>%(name)s{{ 1 }}')
    home, member = league.get_absolute_url(), signed_in(owner)
    game = win(owner).game.get_absolute_url()
    pages = [member.get(path) for path in (home, f"{home}members/", "/leagues/", "/daily/", game)]
    moderator = signed_in(make_moderator())
    pages += [moderator.get(f"/admin/daily/league/{part}") for part in ("", f"{league.id}/change/")]
    for page in [*pages, client.get(home)]:
        assert "<img src=x" not in page.text
        assert "&quot;&gt;&lt;img src=x&gt;%(name)s{{ 1 }}" in page.text


@pytest.mark.parametrize("name", ["", "\u200b ", "n" * 51, "a\0b", "a\u202eb"])
def test_a_bad_name_is_refused_and_stays_in_the_form(league, owner, name):
    for path in ("/leagues/new/", f"/leagues/{league.code}/settings/"):
        page = signed_in(owner).post(path, {"name": name, "ranked_by": "results"})
        assert (page.status_code, 'id="name-error"' in page.text) == (400, True)
        assert f'name="name" value="{name}"' in page.text
        assert 'value="results" checked' in page.text
    assert [each.name for each in League.objects.all()] == ["The office"]


def test_choosing_a_language_beside_a_refused_name_leads_back_to_its_form(league, owner):
    client, home = signed_in(owner), league.get_absolute_url()
    for path, form in {"/leagues/new/": "/leagues/", f"{home}settings/": f"{home}members/"}.items():
        assert f'name="next" value="{form}"' in client.post(path, {"name": ""}).text


def test_every_sign_in_link_on_an_invitation_leads_back_to_it(league, client):
    for path in (league.get_absolute_url(), "/leagues/"):
        assert re.findall('href="/accounts/login/(.*?)"', client.get(path).text) == [f"?next={path}"] * 2


def test_making_leagues_is_rate_limited(day, owner, settings, monkeypatch):
    settings.LUDO_RATE_LIMITS = True
    monkeypatch.setitem(limits.LIMITS, "new leagues and tournaments", (2, 3600))
    client = signed_in(owner)
    statuses = [client.post("/leagues/new/", {"name": name}).status_code for name in "abc"]
    statuses.append(client.post("/api/v1/leagues/", {"name": "d"}, "application/json").status_code)
    assert (statuses, League.objects.count()) == ([302, 302, 429, 429], 2)


def test_a_visitor_with_the_link_sees_only_the_name_and_only_a_post_joins(league, client, owner, stranger):
    grade(win(owner), 91.5)
    home = league.get_absolute_url()
    for visitor in (client, signed_in(stranger), signed_in(make_moderator())):
        for part in ("", "members/", "champions/", "days/today/", "months/2031-03/", "months/2031-03.csv"):
            page = visitor.get(home + part, follow=True).text
            assert ("The office" in page, "bram" in page, "91.5" in page) == (True, False, False)
        assert visitor.get(f"{home}join/").status_code == 405
    assert (names(league), User.objects.filter(is_guest=True).count()) == (["*ada", "bram"], 0)
    assert "91.5" in twice(stranger, f"{home}join/").text
    assert names(league) == ["*ada", "bram", "cleo"]


def test_a_guest_is_led_through_signing_up_and_back_and_their_game_counts(league, client):
    home = league.get_absolute_url()
    become_guest(client)
    grade(win(User.objects.get(is_guest=True)), 80)
    assert client.post(f"{home}join/").url == f"/accounts/login/?next={home}"
    assert f'href="/accounts/signup/?next={home}"' in client.get(home).text
    assert sign_up(client, "dora", next=home).url == home
    assert "Join the league" in client.get(home).text
    client.post(f"{home}join/")
    assert table(league)[0] == (1, "dora", 1, 1)


def test_a_full_league_and_a_player_in_too_many_say_so(league, owner, stranger, monkeypatch):
    client, home = signed_in(stranger), league.get_absolute_url()
    monkeypatch.setattr(joining, "MOST_MEMBERS", 2)
    assert "This league is full" in client.get(home).text
    assert client.post(f"{home}join/").status_code == 409
    monkeypatch.setattr(joining, "MOST_LEAGUES", 1)
    league_of(stranger)
    assert "Leave one first" in client.get(league_of(account("eva")).get_absolute_url()).text
    page = client.post("/leagues/new/", {"name": "One more"})
    assert ("Leave one first" in page.text, 'value="One more"' in page.text) == (True, True)


def test_the_owner_renames_it(league, owner):
    page = twice(owner, f"/leagues/{league.code}/settings/", {"name": "دفتر", "ranked_by": "accuracy"})
    assert "<h1><bdi>دفتر</bdi></h1>" in page.text


def test_a_replaced_link_lets_nobody_join_and_still_leads_members_in(league, owner, other, stranger):
    old = league.get_absolute_url()
    twice(owner, f"{old}link/")
    league.refresh_from_db()
    new, outsider = league.get_absolute_url(), signed_in(stranger)
    assert (new != old, league.former_codes.count()) == (True, 1)
    for answer in (outsider.get(old), outsider.post(f"{old}join/"), outsider.get(f"/api/v1{old}")):
        assert (answer.status_code, league.code in answer.text) == (404, False)
    assert signed_in(other).get(f"{old}champions/?page=1").url == f"{new}champions/?page=1"
    assert outsider.post(f"{new}join/").url == new


def test_a_removed_member_stays_out_until_the_owner_allows_them_back(league, owner, other):
    home, removed = league.get_absolute_url(), signed_in(other)
    member = f"{home}members/{membership(league, other)}/"
    assert "Allow back" in twice(owner, f"{member}remove/").text
    page = removed.get(home).text
    assert ("The owner removed you" in page, "You are invited" in page) == (True, False)
    assert (removed.post(f"{home}join/").status_code, names(league)) == (403, ["*ada"])
    twice(owner, f"{member}allow/")
    assert names(league) == ["*ada"]
    removed.post(f"{home}join/")
    assert names(league) == ["*ada", "bram"]


@pytest.mark.parametrize("rejoins", [False, True])
def test_a_member_who_left_while_the_owners_page_was_open_is_removed_all_the_same(
    league, clock, owner, other, rejoins
):
    home, stale = league.get_absolute_url(), membership(league, other)
    joining.leave(league.code, other)
    clock.shift(31 * DAY)
    if rejoins:
        joining.join(league.code, other)
    assert twice(owner, f"{home}members/{stale}/remove/").text.count("Allow back") == 1
    assert (signed_in(other).post(f"{home}join/").status_code, names(league)) == (403, ["*ada"])


def test_an_owner_cannot_touch_themselves_or_a_member_of_another_league(league, owner, other, stranger):
    elsewhere = league_of(stranger, other)
    client, members = signed_in(owner), f"/leagues/{league.code}/members"
    for number in (membership(league, owner), membership(elsewhere, other), 10**30):
        assert client.get(f"{members}/{number}/").status_code == 302
        for action in ("remove", "hand-over", "allow"):
            assert client.post(f"{members}/{number}/{action}/").status_code in (302, 409)
    assert (names(league), names(elsewhere)) == (["*ada", "bram"], ["*cleo", "bram"])


def test_the_owner_hands_it_over_and_is_then_an_ordinary_member(league, owner, other):
    home = league.get_absolute_url()
    page = twice(owner, f"{home}members/{membership(league, other)}/hand-over/")
    assert (names(league), "Delete the league" in page.text) == (["ada", "*bram"], False)
    assert signed_in(owner).post(f"{home}delete/").status_code == 403


def test_the_owner_deletes_it_and_the_results_stay(league, owner, other):
    win(other)
    twice(owner, f"/leagues/{league.code}/delete/")
    assert (League.objects.count(), Membership.objects.count(), other.daily_attempts.count()) == (0, 0, 1)


def test_anyone_can_leave_and_the_last_to_go_takes_the_league_with_them(league, owner, other):
    twice(owner, f"/leagues/{league.code}/leave/")
    assert names(league) == ["*bram"]
    twice(other, f"/leagues/{league.code}/leave/")
    assert not League.objects.exists()


def test_a_deleted_owners_league_goes_to_the_longest_standing_member_who_can_sign_in(
    league, owner, other, stranger
):
    for user in (stranger, account("dev")):
        joining.join(league.code, user)
    league_of(owner, name="Alone")
    moderation.impose(make_moderator(), other, "suspend", "Abuse")
    deletion.erase(owner)
    assert (names(league), League.objects.count()) == (["bram", "*cleo", "dev"], 1)


def test_a_suspended_owners_league_passes_on_at_once_or_to_the_next_who_joins(league, owner, stranger):
    alone, moderator = league_of(owner, name="Alone"), make_moderator()
    moderation.impose(moderator, owner, "suspend", "Abuse")
    assert (names(league), names(alone)) == (["ada", "*bram"], ["*ada"])
    joining.join(alone.code, stranger)
    hand_back = f"/leagues/{alone.code}/members/{membership(alone, owner)}/hand-over/"
    assert signed_in(stranger).post(hand_back).status_code == 409
    moderation.lift(moderator, owner, "suspend", "On appeal")
    assert (names(league), names(alone)) == (["*ada", "bram"], ["*ada", "cleo"])


def test_whoever_runs_a_league_for_a_suspended_owner_can_take_nothing_for_good(
    league, owner, other, stranger
):
    moderator, home, client = make_moderator(), league.get_absolute_url(), signed_in(other)
    joining.join(league.code, stranger)
    moderation.impose(moderator, owner, "suspend", "Abuse")
    page = client.get(f"{home}members/").text
    assert ("in place of a suspended owner" in page, "Delete the league" in page) == (True, False)
    for path in ("delete/", f"members/{membership(league, owner)}/remove/"):
        assert client.post(home + path).status_code == 409
    client.post(f"{home}members/{membership(league, stranger)}/hand-over/")
    assert names(league) == ["ada", "bram", "*cleo"]
    moderation.lift(moderator, owner, "suspend", "On appeal")
    assert names(league) == ["*ada", "bram", "cleo"]
    signed_in(owner).post(f"{home}delete/")
    assert not League.objects.exists()


@pytest.mark.parametrize(("lifted", "owners"), [("ada bram", "ada ada"), ("bram ada", "bram ada")])
def test_a_league_goes_back_to_its_first_owner_when_their_stand_in_was_suspended_too(
    league, owner, other, stranger, lifted, owners
):
    moderator, found = make_moderator(), []
    joining.join(league.code, stranger)
    for user in (owner, other):
        moderation.impose(moderator, user, "suspend", "Abuse")
    for name in lifted.split():
        moderation.lift(moderator, User.objects.named(name), "suspend", "On appeal")
        found.append(league.memberships.get(is_owner=True).user.username)
    assert (found, owning.is_lent(league)) == (owners.split(), False)


def test_each_other_member_is_told_once_that_the_ranking_or_the_owner_changed(league, owner, other, stranger):
    joining.join(league.code, stranger)

    def told(user):
        client = signed_in(user)
        is_marked = "Changed" in client.get("/daily/").text
        news = re.findall('<p class="note warning" role="status">(.*?)</p>', client.get(home).text)
        assert is_marked == bool(news)
        return news

    home = league.get_absolute_url()
    owning.change(league.code, owner, "A new name", "accuracy")
    assert told(other) == []
    owning.change(league.code, owner, league.name, "results")
    owning.hand_over(league.code, owner, membership(league, other))
    ranking = "The owner changed the ranking. This league’s days are now ranked by result."
    assert told(other) == [ranking, "You are now the owner of this league."]
    assert told(stranger) == [ranking, "The owner of this league is now bram."]
    assert told(owner) == told(other) == told(stranger) == []
    deletion.erase(other)
    assert told(stranger) == ["The owner of this league is now ada."]


def test_the_deletion_page_says_what_becomes_of_each_league(league, owner, other):
    league_of(owner, name="Alone")
    league_of(other, owner, name="Not hers")
    page = signed_in(owner).get("/accounts/delete/").text
    assert re.findall("Your league <bdi>(.*?)</bdi> (goes|has no other)", page) == [
        ("Alone", "has no other"),
        ("The office", "goes"),
    ]
    assert all(word in page for word in ("finished months", "tournaments", "tables", "puzzle"))


def test_the_export_has_each_membership_but_no_link_and_no_other_member(league, owner):
    text = "".join(export.as_json(owner))
    own = {"name": "The office", "is_owner": True, "removed": False, "left_at": None, "claim": None}
    assert json.loads(text)["leagues"] == [own | {"joined_at": "2031-03-10T12:00:00Z"}]
    assert (league.code in text, "bram" in text) == (False, False)
