"""A player's messages and marks. `core.personal_data` says what each name here is for."""

from typing import Any

from django.db.models import Exists, F, OuterRef

from accounts.models import User
from chat.models import Message, Reader
from chat.services import alerting, conversations
from core.personal_data import OnDeletion, Stored

STORED = {
    "chat.Message.writer": Stored("messages", OnDeletion.DELETED),
    "chat.Reader.user": Stored("chats", OnDeletion.DELETED),
}


def standing_changed(user: User) -> None:
    _redraw(user, is_gone=not user.is_active)


def erase(user: User) -> None:
    _redraw(user, is_gone=True)


def merge(guest: User, account: User) -> None:
    """Where both have read a conversation, the further mark stands, and so does muting by either."""
    _redraw(guest, is_gone=False)
    written = Message.objects.filter(writer=guest)
    same_key = Message.objects.filter(
        writer=account, conversation=OuterRef("conversation"), key=OuterRef("key")
    )
    written.filter(Exists(same_key)).update(key=None)
    written.update(writer=account)
    for reader in Reader.objects.filter(user=guest):
        own, _is_new = Reader.objects.get_or_create(user=account, conversation_id=reader.conversation_id)
        own.read_number = max(own.read_number, reader.read_number)
        own.is_muted |= reader.is_muted
        own.save()


def export(user: User) -> dict[str, Any]:
    """Other people's messages are their own data."""
    written = Message.objects.filter(writer=user).exclude(text="").order_by("id")
    readers = Reader.objects.filter(user=user).order_by("id")
    return {
        "messages": written.values("text", "sent_at", "number", chat=F("conversation")).iterator(),
        "chats": list(
            readers.values("read_number", "is_muted", chat=F("conversation"), kind=F("conversation__kind"))
        ),
    }


def _redraw(user: User, is_gone: bool) -> None:
    """Open pages drop, restore or rename their messages. Conversations come last in the order of locks."""
    written_in = Message.objects.filter(writer=user).values_list("conversation", flat=True).distinct()
    for conversation_id in sorted(written_in):
        conversations.edit(conversation_id)
        if is_gone:
            alerting.withdraw(conversation_id)
