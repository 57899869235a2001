import re

import pytest

from tests.accounts.signing import become_guest, sign_up

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("path", ["/about/", "/privacy/"])
def test_the_operator_is_named_from_the_settings(client, settings, path):
    assert "has not given a name" in client.get(path).text
    settings.LUDO_OPERATOR_NAME, settings.LUDO_OPERATOR_CONTACT = "Dice & <Co>", "help@example.com"
    page = client.get(path).text
    assert "Dice &amp; &lt;Co&gt;" in page
    assert 'href="mailto:help@example.com"' in page


def test_the_privacy_page_lists_exactly_the_cookies_that_are_set(client):
    listed = re.findall(r"<dt><code>(\w+)</code>", client.get("/privacy/").text)
    assert set(client.cookies) == {"csrftoken"}
    become_guest(client)
    sign_up(client, "dora")
    client.post("/language/", {"language": "en"})
    client.get("/learn/")
    assert set(client.cookies) == set(listed)
    for name in ("sessionid", "csrftoken", "django_language", "lesson"):
        assert client.cookies[name]["max-age"] // 86400 in (364, 365)


def test_about_and_fair_dice_lead_to_the_source_code_or_say_whom_to_ask(client, db, settings):
    for path in ("/about/", "/fair-dice/"):
        settings.LUDO_SOURCE_URL = ""
        assert "has not said where its source code" in client.get(path).text
        settings.LUDO_SOURCE_URL = "https://code.example/ludo"
        assert '<a href="https://code.example/ludo">' in client.get(path).text


def test_the_privacy_page_says_when_there_is_no_mail_and_names_session_storage(client, db, settings):
    page = client.get("/privacy/").text
    assert ("sessionStorage" in page, "Your daily results" in page, "no mail server" in page) == (
        True,
        True,
        False,
    )
    settings.LUDO_SENDS_MAIL = False
    assert "no mail server" in client.get("/privacy/").text
