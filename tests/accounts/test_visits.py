from contextlib import closing
from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import guests, tokens, visits
from accounts.models import User
from tests.accounts.signing import become_guest, signed_in
from tests.tabs import Tab, Visitor


def queries(client, **headers):
    with CaptureQueriesContext(connection) as made:
        client.get("/api/v1/games/", headers=headers)
    return [query["sql"] for query in made]


def test_a_visit_is_noted_once_a_day_and_otherwise_costs_no_query(owner, monkeypatch):
    client = signed_in(owner)
    with time_machine.travel(timezone.now() + timedelta(days=2), tick=False):
        first, second = queries(client), queries(client)
        assert User.objects.get().last_seen == timezone.now()
    monkeypatch.setattr(visits, "note", lambda request, in_browser: None)
    assert len(first) > len(second) == len(queries(signed_in(owner)))


def test_a_call_with_a_token_counts_as_a_visit_and_starts_no_session(client, owner):
    token = tokens.issue(owner, "bot")
    with time_machine.travel(timezone.now() + timedelta(days=2), tick=False):
        queries(client, Authorization=f"Bearer {token}")
        assert User.objects.get().last_seen == timezone.now()
    assert not client.cookies


def test_a_guest_who_keeps_coming_keeps_their_session(client, db):
    guest, start = become_guest(client), timezone.now()
    assert client.cookies["sessionid"]["max-age"] == guests.KEPT_FOR.total_seconds()
    for days in (80, 160, 240):
        with time_machine.travel(start + timedelta(days=days)):
            assert guest.username in client.get("/accounts/settings/").text


@pytest.mark.live
def test_a_guest_who_comes_back_to_an_open_tab_gets_their_cookie_renewed_too(site):
    with closing(Visitor(site.url).as_guest()) as guest:
        User.objects.update(last_seen=timezone.now() - timedelta(days=2))
        tab = Tab(guest, {})
        tab.close()
        renewed = tab.socket.getheaders().get("set-cookie", "")
        assert User.objects.get().last_seen > timezone.now() - visits.NOTED_EVERY
        assert f"sessionid={guest.cookies['sessionid']}" in renewed
        assert f"Max-Age={guests.KEPT_FOR.total_seconds():.0f}" in renewed
