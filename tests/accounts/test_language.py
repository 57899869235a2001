import pytest
from django.contrib.auth import get_user
from django.test import Client

from tests.accounts.signing import (
    ask_for_reset,
    hidden_fields,
    link_in,
    sent_mail,
    sign_in,
    sign_up,
    signed_in,
)

pytestmark = pytest.mark.django_db


def choose(client, language):
    client.post("/language/", {"language": language})


def language_of(client, path="/rules/"):
    return client.get(path)["Content-Language"]


def test_the_language_follows_the_account_to_its_other_devices(client, owner):
    here, there = signed_in(owner), signed_in(owner)
    choose(there, "hi")
    choose(here, "es")
    sign_in(client, "ada")
    assert (language_of(there), language_of(client)) == ("es", "es")
    assert language_of(client, "/admin/login/") == "en"


def test_a_language_chosen_before_signing_up_is_kept(client):
    choose(client, "hi")
    sign_up(client, "dora")
    assert get_user(client).language == "hi"


def test_the_browsers_language_applies_until_one_that_the_site_has_is_chosen(owner):
    client = signed_in(owner)
    choose(client, "fr")
    assert client.get("/rules/", headers={"Accept-Language": "hi"})["Content-Language"] == "hi"
    assert get_user(client).language == ""


def test_mail_is_in_the_accounts_language_or_else_in_that_of_the_request():
    client = Client(headers={"Accept-Language": "es"})
    sign_up(client, "dora", email="dora@example.com")
    assert "enlace" in sent_mail()[-1].body
    client.post(link_in(sent_mail()[-1]))
    choose(client, "hi")
    ask_for_reset("dora@example.com")
    assert "पासवर्ड" in sent_mail()[-1].subject


@pytest.mark.parametrize(
    ("path", "data", "page"),
    [
        ("/accounts/tokens/", {"name": "bot"}, "/accounts/settings/"),
        ("/accounts/name/", {}, "/accounts/settings/"),
        ("/games/new/", {}, "http://testserver/rules/"),
        ("/accounts/password/change/", {}, "/accounts/password/change/"),
    ],
)
def test_switching_language_after_a_form_leads_to_a_page(owner, path, data, page):
    client = signed_in(owner)
    answer = client.post(path, data, headers={"Referer": "http://testserver/rules/"})
    switched = client.post("/language/", hidden_fields(answer, 'name="language"') | {"language": "es"})
    assert (switched.url, client.get(switched.url).status_code) == (page, 200)


def test_a_browser_that_opens_the_address_of_a_form_is_sent_home(client):
    assert client.get("/games/new/", headers={"Accept": "text/html"}).url == "/"
