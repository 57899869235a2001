"""SQLite lets one writer in at a time, so only PostgreSQL can show these races."""

from contextlib import suppress
from functools import partial

import pytest

from accounts.models import User
from chat.models import Message
from chat.services import writing
from core.refusals import Refusal
from players.services import deletion
from tests.chat.talking import opened, room_with, said, say
from tests.lobby.test_races import at_once

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


def test_copies_sent_at_once_are_stored_once_and_numbered_without_a_gap(room, owner, other):
    at_once([partial(say, room, user, key, key) for user in (owner, other) for key in "abc" * 3])
    assert sorted(said(room)) == list("aabbcc")
    assert sorted(Message.objects.values_list("number", flat=True)) == [1, 2, 3, 4, 5, 6]


def test_people_who_are_deleted_as_they_write_and_read_leave_nothing(owner):
    people = [User.objects.create(username=f"player{number}") for number in range(3)]
    rooms = [room_with(owner, *people) for _room in range(2)]

    def take_part(chat):
        with suppress(Refusal):
            for _time in range(5):
                writing.mark_read(chat, writing.send(chat, "Hi").number)

    chats = [opened(room, user) for room in rooms for user in [owner, *people]]
    for chat in chats:
        writing.send(chat, "First")
    at_once(
        [*(partial(take_part, chat) for chat in chats), *(partial(deletion.erase, each) for each in people)]
    )
    assert list(Message.objects.values_list("writer", flat=True)) == [owner.pk] * 12
