"""Names and emails as people paste them."""

import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts import searching
from accounts.models import User
from tests.accounts.signing import PASSWORD, ask_for_reset, change_email, link_in, sent_mail, sign_in, sign_up

pytestmark = pytest.mark.django_db
EMAILS = [
    "\u200eDora@Example.com\u200e",
    "\u2068dora@example.com\u2069\u00a0",
    "<dora@example.com>",
    "Dora the Wanderer <dora@example.com>,",
    "mailto:dora@example.com",
    "dora@example.com.",
]


@pytest.mark.parametrize("typed", EMAILS)
def test_a_pasted_email_is_the_clean_one_on_every_form(client, typed):
    sign_up(client, "dora", email=typed)
    assert get_user(client).email == "dora@example.com"
    client.post(link_in(sent_mail()[0]) + ".")
    assert "already has that email" in change_email(client, typed).text
    ask_for_reset(typed)
    assert [mail.to for mail in sent_mail()] == [["dora@example.com"]] * 2
    assert sign_in(Client(), typed).status_code == 302


@pytest.mark.parametrize(
    "typed", ["a@example.com, b@example.com", "a@example.com <b@example.com>", "a b@c.com"]
)
def test_text_that_is_not_one_address_is_refused(client, typed):
    assert "valid email" in sign_up(client, "dora", email=typed).text


@pytest.mark.parametrize("form", ["\u200e{}\u200f", " \u202a{}\u202c\u00a0", "\ufeff{}\u200b"])
def test_a_pasted_name_is_the_clean_one_on_every_form(client, form):
    name = "Dora_the_wanderer_99"
    typed = form.format(name)
    sign_up(client, typed)
    assert get_user(client).username == name
    assert sign_in(Client(), typed).status_code == 302
    assert searching.ever_named(typed) == [get_user(client).pk]
    User.objects.update(is_staff=True)
    assert Client().post("/admin/login/", {"username": typed, "password": PASSWORD}).status_code == 302
