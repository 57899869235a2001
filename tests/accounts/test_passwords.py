"""Who may sign in to an account or reset it, and the lock on guessing."""

import pytest
from allauth.account.forms import EmailAwarePasswordResetTokenGenerator
from allauth.account.utils import user_pk_to_url_str
from django.contrib.auth import get_user, hashers
from django.db import connection
from django.test import Client

from accounts import passwords
from accounts.models import User
from tests.accounts.signing import (
    PASSWORD,
    ask_for_reset,
    become_guest,
    change_email,
    confirmed_account,
    link_in,
    sent_mail,
    sign_in,
    sign_up,
)

pytestmark = pytest.mark.django_db
NEW = {"password1": "another good one", "password2": "another good one"}


@pytest.fixture
def carol():
    return confirmed_account("carol", "carol@example.com")


def gets_in(login, password=PASSWORD):
    return sign_in(Client(), login, password).status_code == 302


def reset_links():
    return [(mail.to[0], link_in(mail)) for mail in sent_mail() if "/reset/" in mail.body]


def guess(login, times):
    for _guess in range(times):
        sign_in(Client(), login, "wrong")


def test_a_mistyped_change_of_email_can_neither_reset_nor_sign_in(carol):
    change_email(carol, "carlo@example.com")
    ask_for_reset("carlo@example.com")
    ask_for_reset("Carol@example.com")
    assert [email for email, _link in reset_links()] == ["carol@example.com"]
    assert (gets_in("carlo@example.com"), gets_in("carol@example.com")) == (False, True)


def test_a_new_email_takes_over_once_it_is_confirmed(carol):
    ask_for_reset("carol@example.com")
    ((_email, old_link),) = reset_links()
    change_email(carol, "new@example.com")
    carol.post(link_in(sent_mail()[-1]))
    assert (gets_in("new@example.com"), gets_in("carol@example.com")) == (True, False)
    assert "has been used" in Client().get(old_link).text


def test_a_link_that_the_last_release_sent_to_a_mistyped_email_does_not_work(carol):
    change_email(carol, "carlo@example.com")
    user = get_user(carol)
    key = f"{user_pk_to_url_str(user)}-{EmailAwarePasswordResetTokenGenerator().make_token(user)}"
    assert "has been used" in Client().get(f"/accounts/password/reset/key/{key}/", follow=True).text


def test_a_link_to_an_unconfirmed_email_ends_when_another_is_confirmed(client):
    sign_up(client, "carol", email="carlo@example.com")
    ask_for_reset("carlo@example.com")
    ((_email, link),) = reset_links()
    change_email(client, "carol@example.com")
    client.post(link_in(sent_mail()[-1]))
    change_email(client, "carlo@example.com")
    assert "has been used" in Client().get(link, follow=True).text


def test_a_waiting_reset_is_dropped_if_its_email_may_no_longer_reset(client):
    sign_up(client, "carol", email="carlo@example.com")
    ask_for_reset("carlo@example.com")
    get_user(client).emailaddress_set.create(email="carol@example.com", verified=True)
    assert reset_links() == []


def test_the_email_given_to_createsuperuser_signs_in_and_resets():
    User.objects.create_superuser("boss", "Boss@example.com", PASSWORD)
    assert gets_in("boss@example.com")
    ask_for_reset("boss@example.com")
    assert Client().get(reset_links()[0][1]).status_code == 302


@pytest.mark.parametrize("email", [" Carol@example.com", "dora@example.com"])
def test_changing_to_another_accounts_email_is_refused(carol, client, email):
    sign_up(Client(), "dora", email="dora@example.com")
    sign_up(client, "edith")
    assert "Another account has that email" in change_email(client, email).text
    assert not get_user(client).emailaddress_set.exists()


def test_someone_elses_typing_mistake_does_not_keep_an_email_from_its_owner(carol, client):
    change_email(carol, "carlo@example.com")
    sign_up(client, "carlo", email="carlo@example.com")
    assert get_user(client).email == "carlo@example.com"


def test_both_new_password_forms_name_the_account(carol, client):
    ask_for_reset("carol@example.com")
    for page in (carol.get("/accounts/password/change/"), client.get(reset_links()[0][1], follow=True)):
        assert 'name="username" value="carol" autocomplete="username"' in page.text


def test_guesses_by_name_and_by_email_lock_the_one_account_for_five_minutes(carol, time_machine):
    time_machine.move_to(3600 * 500_000, tick=False)
    guess("Carol", 5)
    guess("carol@example.com", 4)
    assert gets_in("carol")
    guess("carol@example.com", 1)
    assert (gets_in("carol"), gets_in("carol@example.com")) == (False, False)
    assert "Too many wrong passwords" in change_email(carol, "new@example.com").text
    time_machine.shift(301)
    assert gets_in("carol")


def test_right_passwords_never_lock_an_account(carol):
    assert all(gets_in("carol") for _time in range(12))


def test_the_lock_tells_a_stranger_neither_that_an_email_exists_nor_whose_it_is(carol, owner):
    def answer(login):
        return sign_in(Client(), login, "wrong").context["form"].errors

    for _guess in range(11):
        last = answer("carol@example.com")
        assert last == answer("nobody@example.com")
    assert "Too many wrong passwords" in str(last)
    assert answer("carol") == answer("ada") == sign_in(Client(), "carol").context["form"].errors


@pytest.mark.sqlite
def test_one_network_cannot_guess_across_many_accounts(owner):
    for number in range(120):
        guess(f"name{number}", 1)
    assert "Too many wrong passwords" in sign_in(Client(), "ada").text
    assert sign_in(Client(), "ada", REMOTE_ADDR="192.0.2.7").status_code == 302


@pytest.mark.parametrize("login", ["carol", "carol@example.com"])
def test_a_reset_by_mail_lifts_the_lock(carol, client, login):
    guess("carol", 10)
    guess("carol@example.com", 10)
    ask_for_reset("carol@example.com")
    client.post(client.get(reset_links()[0][1]).url, NEW)
    assert gets_in(login, NEW["password1"])


def test_two_requests_that_set_the_same_password_end_with_the_same_hash(owner):
    first, second, third = (User.objects.get() for _request in range(3))
    passwords.change(first, "another good one")
    passwords.change(second, "another good one")
    assert first.password == second.password == User.objects.get().password
    passwords.change(third, "a different one")
    assert User.objects.get().check_password("a different one")


def test_upgrading_an_old_hash_does_not_undo_a_change_of_password(owner, settings):
    signing_in = User.objects.get()
    passwords.change(owner, "another good one")
    settings.PASSWORD_HASHERS = settings.PASSWORD_HASHERS[::-1]
    passwords.matches(signing_in, PASSWORD)
    assert User.objects.get().password == owner.password


@pytest.mark.django_db(transaction=True)
def test_no_password_is_hashed_inside_a_transaction(client, monkeypatch):
    in_transaction, encode = [], hashers.MD5PasswordHasher.encode

    def watched(*args):
        in_transaction.append(connection.in_atomic_block)
        return encode(*args)

    def hashes_outside(response):
        assert response.status_code == 302
        assert set(in_transaction) == {False}
        in_transaction.clear()

    monkeypatch.setattr(hashers.MD5PasswordHasher, "encode", watched)
    become_guest(client)
    hashes_outside(sign_up(client, "dora", email="dora@example.com"))
    hashes_outside(change_email(client, "new@example.com"))
    hashes_outside(client.post("/accounts/password/change/", {"oldpassword": PASSWORD, **NEW}))
    ask_for_reset("new@example.com")
    hashes_outside(client.post(client.get(reset_links()[0][1]).url, NEW))
    # A salt this short makes signing in upgrade the hash.
    old_hash = encode(hashers.MD5PasswordHasher(), PASSWORD, "short")
    User.objects.update(password=old_hash)
    become_guest(client)
    hashes_outside(sign_in(client, "dora"))
    assert get_user(client).password != old_hash
    hashes_outside(client.post("/accounts/delete/", {"password": PASSWORD}))
