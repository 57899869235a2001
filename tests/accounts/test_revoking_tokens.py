"""A token that an intruder made must not outlive the password."""

import getpass
from io import StringIO

import pytest
from django.contrib.auth import hashers
from django.core.management import call_command
from django.test import Client

from accounts import passwords, tokens
from accounts.forms import NewToken
from accounts.models import ApiToken, User
from core.refusals import NotSignedIn
from tests.accounts.signing import PASSWORD, ask_for_reset, link_in, sent_mail, sign_in, signed_in

pytestmark = pytest.mark.django_db
WORD = "another good one"
NEW = {"password1": WORD, "password2": WORD}


def by_changing(user):
    return (
        signed_in(user).post("/accounts/password/change/", {"oldpassword": PASSWORD, **NEW}, follow=True).text
    )


def by_resetting(user):
    user.emailaddress_set.create(email="ada@example.com", verified=True)
    ask_for_reset("ada@example.com")
    client = Client()
    return client.post(client.get(link_in(sent_mail()[-1])).url, NEW, follow=True).text


def in_the_admin(user):
    User.objects.filter(pk=user.pk).update(is_staff=True)
    form = {"old_password": PASSWORD, "new_password1": WORD, "new_password2": WORD}
    return signed_in(user).post("/admin/password_change/", form, follow=True).text


def by_command(user):
    call_command("changepassword", user.username.upper(), stdout=(out := StringIO()))
    return out.getvalue()


@pytest.mark.parametrize("change", [by_changing, by_resetting, in_the_admin, by_command])
def test_a_new_password_revokes_the_accounts_tokens_and_says_so(owner, other, monkeypatch, change):
    monkeypatch.setattr(getpass, "getpass", lambda prompt: WORD)
    made = [tokens.issue(user, "bot") for user in (owner, other)]
    assert "had are revoked" in change(owner)
    assert User.objects.get(pk=owner.pk).check_password(WORD)
    assert [tokens.owner(token) for token in made] == [None, other]


def test_a_form_that_is_taken_for_a_second_copy_revokes_them_as_it_says(owner):
    tokens.issue(owner, "bot")
    same = {"username": "ada", "oldpassword": "wrong", "password1": PASSWORD, "password2": PASSWORD}
    assert "had are revoked" in signed_in(owner).post("/accounts/password/change/", same, follow=True).text
    assert not ApiToken.objects.exists()


def test_neither_a_refused_change_nor_the_upgrade_of_a_hash_revokes_a_token(client, owner):
    token = tokens.issue(owner, "bot")
    old_hash = hashers.MD5PasswordHasher().encode(PASSWORD, "short")
    User.objects.update(password=old_hash)
    sign_in(client, "ada")
    client.post("/accounts/password/change/", {"username": "ada", "oldpassword": "wrong", **NEW})
    assert (User.objects.get().password != old_hash, tokens.owner(token)) == (True, owner)


def test_a_token_that_is_asked_for_during_a_change_of_password_is_not_made(owner):
    form = NewToken(User.objects.get(), {"name": "bot"})
    assert form.is_valid()
    passwords.change(owner, WORD)
    with pytest.raises(NotSignedIn):
        form.save()
    assert not ApiToken.objects.exists()
