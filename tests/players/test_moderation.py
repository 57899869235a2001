import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth import get_user
from django.contrib.auth.models import Group
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts import tokens
from accounts.models import ApiToken, Sanction, User
from core.admin_lists import MOST_COUNTED
from daily.models import Attempt
from players.services import moderation
from tests.accounts.signing import sign_in, sign_up, signed_in
from tests.ludo_site.histories import make_moderator, resigned_daily

PLAYERS = "/admin/accounts/user/"


@pytest.fixture
def moderator(db):
    return make_moderator()


@pytest.fixture
def boss(db):
    return User.objects.create_superuser("boss")


def act(staff, player, deed, reason="Because <of> this"):
    response = signed_in(staff).post(f"{PLAYERS}{player.pk}/{deed}/", {"reason": reason})
    player.refresh_from_db()
    return response


def test_the_group_has_just_its_rights(moderator):
    assert moderator.get_all_permissions() == set(moderation.RIGHTS)


def test_a_bar_unlists_the_player_who_is_told_why_and_can_be_lifted(moderator, owner):
    resigned_daily(owner)
    client = signed_in(owner)
    act(moderator, owner, "impose/bar")
    assert not Attempt.objects.get().listed
    told = ["Because &lt;of&gt; this" in client.get("/about/").text for _page in range(3)]
    assert told == [True, False, False]
    assert all("Because &lt;of" in client.get(path).text for path in ("/players/ada/", "/accounts/settings/"))
    assert "Because" not in Client().get("/players/ada/").text
    act(moderator, owner, "lift/bar", "Sorry")
    assert Attempt.objects.get().listed
    assert "Because" not in client.get("/accounts/settings/").text
    assert list(LogEntry.objects.order_by("id").values_list("user", "object_repr", "change_message")) == [
        (moderator.pk, "ada", "Barred from the leaderboards: Because <of> this"),
        (moderator.pk, "ada", "Lifted the bar: Sorry"),
    ]
    assert "Because &lt;of&gt;" in signed_in(moderator).get(f"{PLAYERS}{owner.pk}/change/").text


def test_a_suspension_shuts_every_door_and_gives_the_reason_with_the_password(client, moderator, owner):
    elsewhere, token = signed_in(owner), tokens.issue(owner, "bot")
    resigned_daily(owner)
    act(moderator, owner, "impose/suspend")
    assert (get_user(elsewhere).is_anonymous, tokens.owner(token)) == (True, None)
    assert not Attempt.objects.get().listed
    assert "This account is closed" in client.get("/players/ada/").text
    assert "Because" not in sign_in(client, "ada", "wrong").text
    assert "Because &lt;of&gt; this" in sign_in(client, "ada").text
    assert get_user(client).is_anonymous
    act(moderator, owner, "lift/suspend")
    sign_in(client, "ada")
    assert get_user(client) == tokens.owner(token) == owner


def test_after_a_reset_the_player_signs_in_as_before_and_chooses_one_new_name(client, moderator, owner):
    act(moderator, owner, "impose/rename")
    assert owner.username.startswith("Player-")
    assert client.get("/players/ada/").status_code == 404
    assert "Because &lt;of&gt; this" in sign_in(client, "Ada", follow=True).text
    assert "withdrawn" in client.post("/accounts/name/", {"username": "ADA"}).text
    for name in ("dora", "edith"):
        client.post("/accounts/name/", {"username": name})
    assert get_user(client).username == "dora"
    assert "withdrawn" in sign_up(Client(), "ada").text
    assert "do not match" in sign_in(Client(), "ada").text


def test_a_reset_can_be_undone(moderator, owner):
    act(moderator, owner, "impose/rename")
    act(moderator, owner, "lift/rename")
    assert owner.username == "ada"


def test_an_action_needs_a_reason_and_happens_once(moderator, owner):
    assert "required" in act(moderator, owner, "impose/bar", " ").text
    act(moderator, owner, "lift/bar")
    assert not LogEntry.objects.exists()
    act(moderator, owner, "impose/bar")
    act(moderator, owner, "impose/bar")
    assert (LogEntry.objects.count(), Sanction.objects.count()) == (1, 1)


@pytest.mark.parametrize("deed", ["impose/bar", "impose/rename", "impose/suspend", "lift/bar"])
def test_nobody_acts_above_their_rank(moderator, boss, owner, other, deed):
    colleague, clerk = make_moderator("max"), User.objects.create_user("clerk", is_staff=True)
    pairs = [(moderator, boss), (moderator, moderator), (moderator, colleague), (boss, boss), (clerk, owner)]
    assert {act(staff, player, deed).status_code for staff, player in pairs} == {403}
    assert act(other, owner, deed).url.startswith("/admin/login/")
    assert not Sanction.objects.exists()


def test_only_a_superuser_gives_rights_exports_and_deletes(moderator, boss, owner, other):
    def attempt(staff):
        client = signed_in(staff)
        return [
            client.post(f"{PLAYERS}{owner.pk}/change/", {"groups": Group.objects.get().pk}).status_code,
            client.post(f"{PLAYERS}{other.pk}/export/").status_code,
            client.post(f"{PLAYERS}{other.pk}/delete/", {"post": "yes"}).status_code,
            client.get("/admin/auth/group/").status_code,
        ]

    assert attempt(moderator) == [403] * 4
    raised = signed_in(moderator).post(f"{PLAYERS}{moderator.pk}/change/", {"is_superuser": "on"})
    assert raised.status_code == 403
    assert attempt(boss) == [302, 200, 302, 200]
    owner.refresh_from_db()
    assert owner.is_staff
    assert owner.has_perm("accounts.moderate_user")
    assert not User.objects.filter(pk=other.pk).exists()
    assert not LogEntry.objects.filter(object_repr="bram").exists()


def test_no_hash_or_digest_is_shown_and_moderators_see_no_email(moderator, boss, owner):
    tokens.issue(owner, "bot")
    User.objects.filter(pk=owner.pk).update(email="ada@example.com")
    for staff in (moderator, boss):
        client = signed_in(staff)
        pages = client.get(PLAYERS).text + client.get(f"{PLAYERS}{owner.pk}/change/").text
        assert "Suspend<" in pages
        assert owner.password.split("$")[-1] not in pages
        assert ApiToken.objects.get().digest not in pages
        assert ("ada@example.com" in pages) == staff.is_superuser
        assert client.get(PLAYERS, {"q": "Ada@example.com"}).context["cl"].result_count == staff.is_superuser
        assert client.get(PLAYERS, {"password__startswith": "md5"}).status_code == 400


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ({"q": "AD"}, ["ada"]),
        ({"q": "cIeo"}, ["cleo"]),
        ({"standing": "barred"}, ["bram"]),
        ({"standing": "staff"}, ["mona"]),
    ],
)
def test_players_are_found_by_name_and_standing(moderator, owner, other, stranger, query, found):
    User.objects.filter(pk=other.pk).update(is_barred=True)
    listed = signed_in(moderator).get(PLAYERS, query).context["cl"].result_list
    assert [player.username for player in listed] == found


def test_the_list_never_counts_the_whole_table(moderator):
    client = signed_in(moderator)
    with CaptureQueriesContext(connection) as queries:
        client.get(PLAYERS, {"_facets": "1"})
    (count,) = [query["sql"] for query in queries if "COUNT(" in query["sql"]]
    assert f"LIMIT {MOST_COUNTED}" in count
