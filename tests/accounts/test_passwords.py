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


@pytest.mark.parametrize("salt", [EmailAwarePasswordResetTokenGenerator.key_salt, "accounts.reset_tokens"])
def test_a_link_that_an_earlier_release_sent_to_a_mistyped_email_does_not_work(client, salt):
    sign_up(client, "carol", email="carlo@example.com")
    user, earlier = get_user(client), EmailAwarePasswordResetTokenGenerator()
    earlier.key_salt = salt
    key = f"{user_pk_to_url_str(user)}-{earlier.make_token(user)}"
    assert "has been used" in Client().get(f"/accounts/password/reset/key/{key}/", follow=True).text


def test_the_owner_of_a_mistyped_email_can_neither_reset_the_account_nor_confirm_it(client):
    sign_up(client, "carol", email="carlo@example.com")
    link, carlo = link_in(sent_mail()[0]), Client()
    sign_up(carlo, "carlo", NEW["password1"])
    for stranger in (Client(), carlo):
        assert "give its password" in stranger.get(link).text
        assert "required" in stranger.post(link).text
        assert "not your password" in stranger.post(link, {"password": NEW["password1"]}).text
    ask_for_reset("carlo@example.com")
    assert (reset_links(), get_user(carlo).username) == ([], "carlo")
    assert not get_user(client).emailaddress_set.get().verified


def test_the_password_confirms_an_email_on_another_device_and_leaves_a_guest_their_session(client):
    sign_up(Client(), "carol", email="carol@example.com")
    guest = become_guest(client)
    page = client.post(link_in(sent_mail()[0]), {"password": PASSWORD}, follow=True)
    assert ("carol@example.com is confirmed" in page.text, get_user(client)) == (True, guest)
    ask_for_reset("carol@example.com")
    assert len(reset_links()) == 1


def test_guesses_at_a_confirmation_count_as_guesses_at_signing_in(client):
    sign_up(Client(), "carol", email="carlo@example.com")
    link = link_in(sent_mail()[0])
    for _guess in range(10):
        client.post(link, {"password": "wrong"})
    assert "Too many wrong passwords" in client.post(link, {"password": PASSWORD}).text
    assert not gets_in("carol")


def test_a_waiting_reset_is_dropped_if_its_email_is_not_confirmed(carol):
    ask_for_reset("carol@example.com")
    get_user(carol).emailaddress_set.update(verified=False)
    assert reset_links() == []


def test_the_email_given_to_createsuperuser_signs_in_and_resets_once_it_is_confirmed(client):
    User.objects.create_superuser("boss", "Boss@example.com", PASSWORD)
    sign_in(client, "boss@example.com")
    assert "Not confirmed yet" in client.get("/accounts/settings/").text
    ask_for_reset("boss@example.com")
    assert reset_links() == []
    client.post("/accounts/email/", {"email": "boss@example.com", "action_send": ""})
    client.post(link_in(sent_mail()[-1]))
    ask_for_reset("boss@example.com")
    assert Client().get(reset_links()[0][1]).status_code == 302


def test_an_email_that_another_account_has_confirmed_is_refused(carol, client):
    assert "Another account has that email" in sign_up(client, "edith", email="carol@example.com").text
    sign_up(client, "edith")
    assert "Another account has that email" in change_email(client, " Carol@example.com").text
    assert not get_user(client).emailaddress_set.exists()


@pytest.mark.parametrize("at_sign_up", [True, False])
def test_the_owner_of_a_mistyped_email_can_give_it_and_then_has_it_alone(client, at_sign_up):
    carol = Client()
    sign_up(carol, "carol", NEW["password1"], email="carlo@example.com")
    carols_link = link_in(sent_mail()[-1])
    sign_up(client, "carlo", email="carlo@example.com" if at_sign_up else "")
    if not at_sign_up:
        change_email(client, "carlo@example.com")
    client.post(link_in(sent_mail()[-1]))
    assert "Another account has already confirmed" in carol.post(carols_link).text
    assert (gets_in("carlo@example.com"), gets_in("carlo@example.com", NEW["password1"])) == (True, False)
    ask_for_reset("carlo@example.com")
    ((_email, link),) = reset_links()
    assert 'value="carlo"' in Client().get(link, follow=True).text


def test_many_accounts_with_one_unconfirmed_email_do_not_make_signing_in_slow(monkeypatch):
    for number in range(6):
        User.objects.create_user(f"name{'abcdef'[number]}", "same@example.com", PASSWORD)
    tried = []
    monkeypatch.setattr(passwords, "matches", lambda user, password: tried.append(user))
    guess("same@example.com", 1)
    assert len(tried) == 3


def test_a_mailed_link_leads_to_the_sites_own_address_whatever_port_was_asked_for(carol, settings):
    settings.LUDO_SITE_URL = "http://testserver"
    Client().post("/accounts/password/reset/", {"email": "carol@example.com"}, HTTP_HOST="testserver:81")
    assert reset_links()[0][1].startswith("/accounts/")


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
    hashes_outside(Client().post(link_in(sent_mail()[-1]), {"password": PASSWORD}))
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
