"""A site with no EMAIL_URL, and the operator's reset link."""

from io import StringIO

import pytest
from django.contrib.auth import get_user
from django.core.management import CommandError, call_command
from django.test import Client

from accounts.models import Mail, User
from tests.accounts.signing import (
    ask_for_reset,
    change_email,
    confirmed_account,
    sent_mail,
    sign_in,
    sign_up,
    signed_in,
)

pytestmark = pytest.mark.django_db
NEW = {"password1": "another good one", "password2": "another good one"}


def reset_link(name):
    call_command("reset_link", name, stdout=(out := StringIO()), stderr=StringIO())
    return out.getvalue().removesuffix("\n")


@pytest.mark.parametrize("page", ["signup", "password/reset", "password/reset/done", "email"])
def test_a_site_with_no_mail_says_so_and_asks_for_no_address(client, owner, settings, page):
    settings.LUDO_SENDS_MAIL = False
    text = (signed_in(owner) if page == "email" else client).get(f"/accounts/{page}/").text
    assert "This site sends no email" in text
    assert ('name="email"' in text, "on its way" in text) == (False, False)


def test_a_site_with_no_mail_takes_no_address_from_an_old_form(client, settings):
    settings.LUDO_SENDS_MAIL = False
    assert "Name or email" not in client.get("/accounts/login/").text
    sign_up(client, "dora", email="dora@example.com")
    assert "sends no email" in change_email(client, "dora@example.com", follow=True).text
    assert (get_user(client).email, get_user(client).emailaddress_set.count()) == ("", 0)
    assert "/accounts/email/" not in client.get("/accounts/settings/").text


def test_an_address_from_when_there_was_mail_gets_none_but_signs_in_and_can_be_removed(client, settings):
    confirmed_account("carol", "carol@example.com")
    sign_up(Client(), "dora", email="dora@example.com")
    settings.LUDO_SENDS_MAIL = False
    assert "sends no email" in ask_for_reset("carol@example.com").text
    sign_in(client, "dora@example.com")
    page = client.post("/accounts/email/", {"email": "dora@example.com", "action_send": ""}, follow=True).text
    assert ("We are sending" in page, "Send the link again" in page) == (False, False)
    assert (len(sent_mail()), Mail.objects.filter(kind=Mail.Kind.RESET).count()) == (1, 0)
    client.post("/accounts/email/", {"email": "dora@example.com", "action_remove": ""})
    assert get_user(client).email == ""


@pytest.mark.parametrize("stray", ["", ".", ">", "\u200e", ")."])
def test_the_operators_link_sets_a_password_once(client, owner, settings, stray):
    settings.LUDO_SENDS_MAIL, settings.LUDO_SITE_URL = False, "http://testserver"
    link = reset_link(" ADA\u200e")
    assert link.startswith("http://testserver/accounts/")
    form = client.get(link + stray, follow=True).context["action_url"]
    client.post(form, NEW)
    assert sign_in(Client(), "ada", NEW["password1"]).status_code == 302
    assert "has been used" in Client().get(link).text


def test_without_a_site_url_the_link_is_to_where_the_site_listens(owner, settings):
    settings.HOST, settings.PORT = "::1", 8123
    assert reset_link("ada").startswith("http://[::1]:8123/accounts/password/reset/key/")


@pytest.mark.parametrize(
    ("name", "reason"),
    [("nobody", "No account"), ("dora", "is a guest"), ("edith", "suspended"), ("a@example.com", "name")],
)
def test_the_command_says_why_it_makes_no_link(name, reason):
    User.objects.create_user("dora", is_guest=True)
    User.objects.create_user("edith", is_active=False)
    User.objects.create_user("fay", "a@example.com")
    with pytest.raises(CommandError, match=reason):
        reset_link(name)
