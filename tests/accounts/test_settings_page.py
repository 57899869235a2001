import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts import preferences, tokens
from accounts.models import ApiToken, User
from tests.accounts.signing import sign_in, signed_in

pytestmark = pytest.mark.django_db
CHOSEN = {"speed": "instant", "pause": "until_go", "theme": "dark", "sound": "on"}


def call_api(token):
    return Client().get("/api/v1/games/", headers={"Authorization": f"Bearer {token}"}).status_code


def test_a_visitor_sees_every_preference_and_becomes_a_guest_only_by_saving(client):
    page = client.get("/accounts/settings/").text
    assert all(f'name="{name}"' in page for name in preferences.FIELDS)
    assert "valid choice" in client.post("/accounts/settings/", CHOSEN | {"theme": "pink"}).text
    assert not User.objects.exists()
    client.post("/accounts/settings/", CHOSEN)
    guest = get_user(client)
    assert (guest.is_guest, guest.pause, guest.sound, guest.auto_move) == (True, "until_go", True, False)


def test_preferences_follow_the_account_to_another_device(client, owner):
    signed_in(owner).post("/accounts/settings/", CHOSEN)
    sign_in(client, "ada")
    assert 'data-theme="dark"' in client.get("/accounts/settings/").text


def test_a_token_is_shown_once_stored_hashed_and_works_until_revoked(owner):
    client = signed_in(owner)
    made = client.post("/accounts/tokens/", {"name": "<i>bot</i>"})
    token, stored = made.context["new_token"], ApiToken.objects.get()
    assert token in made.text
    assert "no-store" in made["Cache-Control"]
    assert token not in str(ApiToken.objects.values()[0])
    page = client.get("/accounts/settings/").text
    assert "&lt;i&gt;bot" in page
    assert not any(secret in page for secret in (token, stored.digest, "<i>bot"))
    assert call_api(token) == 200
    client.post(f"/accounts/tokens/{stored.id}/revoke/")
    assert call_api(token) == 401


def test_nobody_revokes_another_players_token(owner, other):
    token = tokens.issue(owner, "bot")
    for token_id in (ApiToken.objects.get().id, 10**30):
        assert signed_in(other).post(f"/accounts/tokens/{token_id}/revoke/").status_code == 302
    assert call_api(token) == 200


def test_tokens_are_limited_in_number(owner):
    for _token in range(tokens.MOST):
        tokens.issue(owner, "bot")
    assert "Revoke one first" in signed_in(owner).post("/accounts/tokens/", {"name": "more"}).text
    assert ApiToken.objects.count() == tokens.MOST


def test_a_name_cannot_be_changed_unless_it_was_reset(owner):
    signed_in(owner).post("/accounts/name/", {"username": "someone"})
    assert User.objects.get().username == "ada"
