"""Export, deletion, merging, suspension and pruning."""

import json
from datetime import timedelta

from django.utils import timezone

from chat.models import Conversation, Message, Reader
from chat.services import pruning, writing
from players.services import deletion, export, merging, moderation
from rooms.services import joining
from tests.accounts.signing import signed_in
from tests.chat.talking import opened, room_with, said, say, texts_in, unread, update_for
from tests.lobby.sitting import guest
from tests.ludo_site.histories import make_moderator


def test_the_export_has_only_the_players_own_messages(room, owner, other):
    say(room, owner, "Theirs")
    say(room, other, "آٹھ بجے")
    writing.delete(opened(room, other), say(room, other, "Deleted"))
    data = json.loads("".join(export.as_json(other)))
    assert [each["text"] for each in data["messages"]] == ["آٹھ بجے"]
    assert data["chats"] == [
        {"chat": room.conversation_id, "kind": "room", "read_number": 3, "is_muted": False}
    ]


def test_a_deleted_players_messages_go_from_open_pages_and_the_pin(room, owner, other):
    say(room, owner, "Stays")
    writing.pin(opened(room, owner), say(room, other, "Goes"))
    joining.leave(room.code, other)
    client = signed_in(owner)
    stamp = update_for(client, room)["stamp"]
    deletion.erase(other)
    update = update_for(client, room, stamp)["html"]
    assert texts_in(update) == ["Stays"]
    assert "Goes" not in update
    assert Message.objects.count() == 1


def test_a_suspension_hides_messages_until_it_is_lifted(room, owner, other):
    say(room, other, "Rude")
    client, theirs, moderator = signed_in(owner), signed_in(other), make_moderator()
    stamp = update_for(client, room)["stamp"]
    moderation.impose(moderator, other, "suspend", "Rudeness")
    hidden = update_for(client, room, stamp)
    assert (texts_in(hidden["html"]), unread(room, owner)) == ([], 0)
    assert theirs.post(room.conversation.get_absolute_url(), {"text": "More"}).status_code == 403
    moderation.lift(moderator, other, "suspend", "A mistake")
    assert texts_in(update_for(client, room, hidden["stamp"])["html"]) == ["Rude"]


def test_a_guest_who_signs_in_keeps_their_messages_keys_and_marks(room, other):
    mum = guest()
    joining.join(room.code, mum, "Mum")
    say(room, other, "One", "same")
    say(room, mum, "Two", "same")
    say(room, mum, "Three", "own")
    writing.mute(opened(room, mum), True)
    merging.merge(mum, other)
    assert say(room, other, "Three", "own") == 3
    assert Message.objects.filter(writer=other).count() == 3
    assert list(Reader.objects.values_list("user", "read_number", "is_muted")) == [(other.pk, 3, True)]


def test_old_messages_are_pruned_in_batches_but_for_the_pinned_one(room, owner, monkeypatch):
    for text in ["Old", "Pinned", "Old", "Old", "Recent"]:
        say(room, owner, text)
    writing.pin(opened(room, owner), 2)
    Message.objects.update(sent_at=timezone.now() - timedelta(days=89))
    Message.objects.exclude(text="Recent").update(sent_at=timezone.now() - timedelta(days=91))
    monkeypatch.setattr(pruning, "BATCH", 2)
    assert [pruning.prune(), pruning.prune()] == [True, False]
    assert said(room) == ["Pinned", "Recent"]


def test_a_conversation_is_pruned_once_its_room_is_gone(room, owner, stranger):
    gone = room_with(stranger)
    writing.pin(opened(gone, stranger), say(gone, stranger, "Goes"))
    say(room, owner, "Stays")
    joining.leave(gone.code, stranger)
    assert not pruning.prune()
    assert list(Conversation.objects.all()) == [room.conversation]
    assert [each.text for each in Message.objects.all()] == ["Stays"]


def test_the_privacy_page_states_the_limits(client, db):
    page = client.get("/privacy/").text
    assert "A message goes after 90 days" in page
    assert "30 a minute, each of up to 500 characters" in page
