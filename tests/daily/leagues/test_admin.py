from unittest import mock

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.db import DatabaseError

from daily.admin import LeagueAdmin
from daily.services.leagues import owning
from tests.accounts.signing import signed_in
from tests.daily.leagues.forming import league_of, names
from tests.ludo_site.histories import make_moderator

LIST = "/admin/daily/league/"


def test_a_moderator_finds_a_league_by_name_member_code_or_any_of_its_links(league, owner, stranger):
    league_of(stranger, name="Another")
    old, new = league.code, owning.replace_link(league.code, owner).code
    client = signed_in(make_moderator())
    for term in (
        "OFFIC",
        "Bram",
        new.upper(),
        f"Saturday: <https://ludo.example.org/leagues/{old}/members/>.",
    ):
        assert list(client.get(LIST, {"q": term}).context["cl"].result_list) == [league], term
    assert not client.get(LIST, {"closed": "yes"}).context["cl"].result_list


def test_a_moderator_closes_and_reopens_a_league_and_both_are_recorded(
    league, client, owner, other, stranger
):
    moderator, home = signed_in(make_moderator()), league.get_absolute_url()
    page = f"{LIST}{league.id}/change/"
    assert moderator.post(page, {"reason": " "}).context["form"].errors
    for _click in range(2):
        moderator.post(page, {"reason": "Its <name>"})
    ada = signed_in(owner)
    for answer in (ada.get(home), ada.get(f"{home}months/2031-03.csv"), ada.post(f"{home}link/")):
        assert (answer.status_code, "closed this league: Its &lt;name&gt;" in answer.text) == (403, True)
    assert ada.get(f"/api/v1{home}").json()["code"] == "closed"
    assert "Closed by a moderator" in ada.get("/leagues/").text
    for answer in (client.get(home), signed_in(stranger).post(f"{home}join/")):
        assert (answer.status_code, "The office" in answer.text) == (404, False)
    signed_in(other).post(f"{home}leave/")
    moderator.post(page, {"reason": "On appeal", "reopen": "yes"})
    assert (ada.get(home).status_code, names(league)) == (200, ["*ada"])
    assert list(LogEntry.objects.order_by("id").values_list("change_message", flat=True)) == [
        "Closed the league: Its <name>",
        "Reopened the league: On appeal",
    ]


def test_staff_who_may_only_look_cannot_close(league, stranger):
    stranger.is_staff = True
    stranger.save()
    stranger.user_permissions.add(Permission.objects.get(codename="view_league"))
    client, page = signed_in(stranger), f"{LIST}{league.id}/change/"
    assert (client.get(page).status_code, client.post(page, {"reason": "No"}).status_code) == (200, 403)


def test_a_league_is_not_closed_unless_that_is_recorded(league):
    client = signed_in(make_moderator())
    with (
        mock.patch.object(LeagueAdmin, "log_change", side_effect=DatabaseError),
        pytest.raises(DatabaseError),
    ):
        client.post(f"{LIST}{league.id}/change/", {"reason": "Its name"})
    league.refresh_from_db()
    assert league.close_reason == ""
