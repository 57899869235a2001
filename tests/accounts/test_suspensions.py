import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts import passwords, tokens
from accounts.models import User
from games.models import Game
from players.services import moderation
from tests.accounts.signing import Browser, become_guest, sign_in
from tests.ludo_site.histories import make_moderator

pytestmark = pytest.mark.django_db
REASON = "Rude to other players"


@pytest.fixture
def moderator():
    return make_moderator()


@pytest.fixture(params=["guest", "account"])
def player(request, client, owner, moderator):
    """Suspended while signed in as `client`."""
    if request.param == "account":
        sign_in(client, "ada")
    player = owner if request.param == "account" else become_guest(client)
    moderation.impose(moderator, player, "suspend", REASON)
    return player


def test_every_page_and_form_gives_the_reason_and_makes_no_guest(client, player):
    users = User.objects.count()
    answers = [
        client.get(path) for path in ("/", "/daily/", "/accounts/login/", "/accounts/suspended/", "/x/")
    ]
    answers += [
        client.post(path, {"mode": "quick"}) for path in ("/games/new/", "/queue/", "/accounts/signup/")
    ]
    assert {(answer.status_code, REASON in answer.text) for answer in answers} == {(403, True)}
    assert (User.objects.count(), Game.objects.count()) == (users, 0)


def test_a_script_is_sent_to_the_page_that_gives_the_reason(client, player, table):
    answer = client.post(f"/games/{table.game.id}/roll/", {"version": 0}, headers={"HX-Request": "true"})
    assert (answer.status_code, answer.json()["code"]) == (403, "suspended")
    assert REASON in client.get(answer["HX-Redirect"]).text


def test_the_api_gives_the_reason_to_a_session_and_to_a_token(client, player):
    by_token = Client(headers={"Authorization": f"Bearer {tokens.issue(player, 'bot')}"})
    for answer in (
        client.get("/api/v1/games/"),
        client.post("/api/v1/guests/"),
        by_token.get("/api/v1/games/"),
    ):
        assert (answer.status_code, answer.json()["code"]) == (403, "suspended")
        assert REASON in answer.json()["detail"]


def test_they_can_read_about_and_privacy_change_language_and_sign_out(client, player):
    for path in ("/about/", "/privacy/"):
        page = client.get(path)
        assert (page.status_code, page.text.count(REASON)) == (200, 1)
    client.post("/language/", {"language": "es"})
    assert client.get("/")["Content-Language"] == "es"
    page = client.post("/accounts/logout/", follow=True)
    assert (page.status_code, REASON in page.text) == (200, False)


def test_they_are_still_signed_in_when_the_suspension_is_lifted(client, player, moderator):
    client.get("/")
    moderation.lift(moderator, player, "suspend", "A mistake")
    assert client.get("/accounts/suspended/").url == "/"
    assert get_user(client) == player


def test_a_session_that_a_new_password_ended_is_not_shown_the_reason(client, owner, moderator):
    sign_in(client, "ada")
    passwords.change(owner, "another good one")
    moderation.impose(moderator, owner, "suspend", REASON)
    assert REASON not in client.get("/").text


def test_a_guest_who_never_got_their_session_is_told_too(moderator):
    browser = Browser()
    browser.copy().post("/queue/", browser.form())
    moderation.impose(moderator, User.objects.get(is_guest=True), "suspend", REASON)
    assert REASON in browser.post("/queue/", browser.form()).text
