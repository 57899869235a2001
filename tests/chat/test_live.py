"""What an open page is sent."""

import pytest

from chat import presentation
from chat.presentation import PAGE
from chat.services import conversations, writing
from rooms.services import joining
from tests.accounts.signing import signed_in
from tests.chat.talking import opened, say, texts_in, update_for
from tests.lobby.sitting import guest
from tests.parts import is_present


@pytest.fixture
def reader(other):
    return signed_in(other)


def is_whole(update):
    return 'data-added-to=""' in update["html"]


def test_a_page_is_sent_just_the_messages_that_it_lacks(room, owner, reader):
    say(room, owner, "One")
    stamp = update_for(reader, room)["stamp"]
    assert update_for(reader, room, stamp) is None
    say(room, owner, "Two")
    say(room, owner, "Three")
    update = update_for(reader, room, stamp)
    assert texts_in(update["html"]) == ["Two", "Three"]
    assert f'data-added-to="{stamp}" data-unread="3"' in update["html"]


def test_reading_in_another_tab_sends_only_the_count(room, owner, other, reader):
    say(room, owner, "One")
    stamp = update_for(reader, room)["stamp"]
    writing.mark_read(opened(room, other), 1)
    update = update_for(reader, room, stamp)
    assert 'data-unread="0"' in update["html"]
    assert texts_in(update["html"]) == []


def test_older_messages_come_when_asked_for_and_a_deletion_reaches_them(room, owner, reader, monkeypatch):
    for number in range(1, 2 * PAGE + 6):
        say(room, owner, str(number))
    longer = update_for(reader, room, update_for(reader, room)["stamp"] + "+")
    assert texts_in(longer["html"]) == [str(number) for number in range(6, 2 * PAGE + 6)]
    writing.delete(opened(room, owner), 7)
    update = update_for(reader, room, longer["stamp"])
    assert is_whole(update)
    assert texts_in(update["html"])[:2] == ["6", "8"]
    assert "data-in-place" in update["html"]
    monkeypatch.setattr(presentation, "MOST_SHOWN", 2 * PAGE)
    full = update_for(reader, room, update["stamp"] + "+")["html"]
    assert len(texts_in(full)) == 2 * PAGE
    assert '?before=5">' in full


def test_a_page_that_was_long_away_gets_every_message_in_order(room, owner, reader):
    stamp = update_for(reader, room)["stamp"]
    for number in range(PAGE + 5):
        say(room, owner, str(number))
    assert texts_in(update_for(reader, room, stamp)["html"]) == [str(number) for number in range(PAGE + 5)]


def test_after_a_gap_or_a_restore_the_servers_messages_replace_the_pages(room, owner, reader):
    say(room, owner, "One")
    stamp = update_for(reader, room)["stamp"]
    for has in [f"{stamp}?", f"9{stamp}", "nonsense", "9" * 50 + stamp]:
        update = update_for(reader, room, has)
        assert is_whole(update)
        assert (texts_in(update["html"]), update["stamp"]) == (["One"], stamp)


def test_a_new_name_reaches_earlier_messages(room, reader):
    mum = guest()
    joining.join(room.code, mum, "Mum")
    say(room, mum, "Hi")
    stamp = update_for(reader, room)["stamp"]
    joining.join(room.code, mum, "Granny")
    assert ">Granny</bdi>" in update_for(reader, room, stamp)["html"]


def test_someone_who_has_left_is_sent_no_more(room, owner, other, reader):
    stamp = update_for(reader, room)["stamp"]
    joining.leave(room.code, other)
    say(room, owner, "A secret")
    update = update_for(reader, room, stamp)
    assert (update["go"], update["html"]) == ("reload", None)


def test_only_a_page_in_view_counts_as_looking(room, other, reader):
    for state in ["looking", "hidden"]:
        update_for(reader, room, state=state)
        assert is_present(other, conversations.place_of(room.conversation_id)) == (state == "looking")
