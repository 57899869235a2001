"""A chat by plain forms, and by a script's requests."""

import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from chat.presentation import PAGE
from chat.urls import ACTIONS
from core.limits import LIMITS
from rooms.services import joining
from tests.accounts.signing import signed_in
from tests.chat.talking import SCRIPT, address, room_with, said, say, texts_in, unread
from tests.lobby.sitting import guest


def test_a_plain_form_sends_once_and_goes_back_to_its_page(room, other):
    client, page = signed_in(other), room.get_absolute_url()
    key = re.search('name="form_key" value="(.*?)"', client.get(page).text)[1]
    for text in ["Eight?", "Eight?", "Or nine?"]:
        assert client.post(address(room), {"text": text, "form_key": key, "next": page}).url == f"{page}#chat"
    assert texts_in(client.get(page).text) == ["Eight?", "Or nine?"]


@pytest.mark.parametrize("page", ["//other.example/", "https://other.example/", "/\\other.example", "home"])
def test_a_form_leads_back_only_to_this_site(room, other, page):
    assert signed_in(other).post(address(room), {"text": "Hi", "next": page}).url == f"{address(room)}#chat"


def test_a_refused_form_keeps_its_text_and_says_why(room, other):
    answer = signed_in(other).post(address(room), {"text": "a" * 501})
    assert answer.status_code == 400
    assert f">{'a' * 501}</textarea>" in answer.text
    assert "up to 500 characters" in answer.text
    assert said(room) == []


def test_bad_fields_are_refused(room, owner):
    client = signed_in(owner)
    for fields in [{}, {"text": "a\0"}, {"text": "a", "key": "\0"}, {"text": "a", "key": "k" * 65}]:
        assert client.post(address(room), fields, headers=SCRIPT).status_code == 400
    for action in ["read", "pin", "delete"]:
        for number in ["", "x", "-1", "9" * 30]:
            assert client.post(address(room, action), {"number": number}).status_code == 400
    assert client.post(address(room, "pin"), {"number": 7}).status_code == 404
    assert client.get(address(room), {"before": "9" * 30}).status_code == 200
    assert client.get(f"/chat/{'9' * 30}/").status_code == 403


def test_a_repeated_key_adds_nothing_even_once_its_message_is_deleted(room, owner, other):
    client = signed_in(other)

    def send():
        return client.post(address(room), {"text": "Hi", "key": "k"}, headers=SCRIPT).json()

    assert send() == send() == {"id": 1}
    assert say(room, owner, "Mine", "k") == 2
    signed_in(owner).post(address(room, "delete"), {"number": 1})
    assert send() == {"id": 1}
    assert said(room) == ["Mine"]


def test_markup_stays_text_in_a_message_a_name_and_the_pin(room, owner):
    mum = guest()
    joining.join(room.code, mum, "<i>Mum</i>")
    say(room, mum, '<script>alert(1)</script> {{ 7 }} https://example.com/?a=1&b="><img>', '"><b>')
    signed_in(owner).post(address(room, "pin"), {"number": 1})
    for reader in (owner, mum):
        page = signed_in(reader).get(address(room)).text
        assert page.count("&lt;script&gt;alert(1)&lt;/script&gt; {{ 7 }}") == 2
        assert page.count('<a href="https://example.com/?a=1&amp;b=" dir="ltr"') == 2
        assert "&lt;i&gt;Mum" in page
        assert not re.search("<i>|<img>|<b>|<script>", page)


def test_nobody_else_can_read_or_do_anything(room, owner, other, stranger):
    say(room, other, "A secret")
    room_with(stranger)
    joining.leave(room.code, other)
    for client in [Client(), signed_in(stranger), signed_in(other)]:
        assert "A secret" not in client.get(room.get_absolute_url()).text
        assert client.get(address(room)).status_code == 403
        for action in ["", *ACTIONS]:
            assert client.post(address(room, action), {"text": "Hi", "number": 1}).status_code == 403
    assert texts_in(signed_in(owner).get(address(room)).text) == ["A secret"]


def test_a_writer_deletes_their_own_and_the_owner_anyones(room, owner, other):
    for user, text in [(owner, "One"), (other, "Two"), (other, "Three")]:
        say(room, user, text)
    tries = [(other, 1), (other, 2), (other, 2), (owner, 3)]
    answers = [signed_in(user).post(address(room, "delete"), {"number": number}) for user, number in tries]
    assert [each.status_code for each in answers] == [403, 302, 302, 302]
    assert [each.text for each in room.conversation.messages.order_by("number")] == ["One", "", ""]


def test_the_owner_pins_one_message_until_it_is_unpinned_or_deleted(room, owner, other):
    def pinned_after(user, action, number=1):
        signed_in(user).post(address(room, action), {"number": number})
        page = signed_in(other).get(address(room)).text
        return re.findall('<p class="chat-text" dir="auto" tabindex="0">(.*?)</p>', page)

    for text in ["One", "Two", *["Later"] * PAGE]:
        say(room, other, text)
    assert pinned_after(other, "pin") == []
    assert pinned_after(owner, "pin") == pinned_after(other, "unpin") == ["One"]
    assert pinned_after(owner, "unpin") == []
    assert pinned_after(owner, "pin") + pinned_after(owner, "pin", 2) == ["One", "Two"]
    assert pinned_after(other, "delete", 2) == pinned_after(owner, "pin", 2) == []


def test_older_messages_have_pages_of_their_own(room, owner):
    for number in range(PAGE + 2):
        say(room, owner, str(number))
    client = signed_in(owner)
    older = re.search(r'href="(/chat/\d+/\?before=\d+)"', client.get(address(room)).text)[1]
    page = client.get(older).text
    assert texts_in(page) == ["0", "1"]
    assert "Messages are kept for 90 days." in page


def test_the_count_is_of_others_messages_since_the_last_one_read(room, owner, other):
    client = signed_in(other)

    def unread_after(action, number=1):
        assert client.post(address(room, action), {"number": number}, headers=SCRIPT).status_code == 204
        return unread(room, other)

    for text in "abcd":
        say(room, owner, text)
    signed_in(owner).post(address(room, "delete"), {"number": 4})
    assert (unread(room, owner), unread(room, other)) == (0, 3)
    assert [unread_after("read", 2), unread_after("read", 1)] == [1, 1]
    assert [unread_after("mute"), unread_after("mute"), unread_after("unmute")] == [0, 0, 1]
    assert unread_after("read", 1000) == 0
    say(room, owner, "e")
    assert unread(room, other) == 1


def test_a_page_makes_as_many_queries_however_many_messages_it_has(room, owner, other):
    client, counts = signed_in(other), []
    for more in (1, 110):
        for _message in range(more):
            say(room, owner, "Hi")
        client.get(address(room))
        with CaptureQueriesContext(connection) as queries:
            page = client.get(address(room)).text
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert 'data-unread="99+"' in page
    assert len(texts_in(page)) == PAGE


def test_sending_too_fast_is_refused_and_a_form_keeps_its_text(room, other, monkeypatch):
    monkeypatch.setitem(LIMITS, "messages", (2, 10**9))
    client = signed_in(other)
    answers = [client.post(address(room), {"text": text}, headers=SCRIPT) for text in "abc"]
    assert [each.status_code for each in answers] == [200, 200, 429]
    assert answers[-1]["Retry-After"]
    assert ">Wait for me</textarea>" in client.post(address(room), {"text": "Wait for me"}).text
    assert said(room) == ["a", "b"]
