"""Alerts of new messages, for those who have asked for them."""

from datetime import timedelta

from accounts import blocks
from accounts.alerts import queueing
from chat.models import Message
from chat.services import conversations
from chat.services.conversations import Opened

WORTH_SENDING_FOR = timedelta(hours=12)


def tell_of(message: Message, opened: Opened) -> None:
    audience, conversation_id = opened.audience, opened.conversation.pk
    people = audience.names.keys() - conversations.muted_by(conversation_id) - {message.writer_id}
    people -= {*blocks.blockers_of(message.writer_id)}
    # The marks keep the name's direction apart from the text's.
    body = f"\u2068{audience.name_of(opened.user)}\u2069: {message.text}"
    queueing.queue(
        people,
        queueing.Kind.CHAT,
        lambda: queueing.Text(str(audience.title), body),
        page=f"{audience.url}#chat",
        place=conversations.place_of(conversation_id),
        tag=_tag(conversation_id),
        until=message.sent_at + WORTH_SENDING_FOR,
    )


def withdraw(conversation_id: int, people: list[int] | None = None) -> None:
    """Drop the alerts that have not gone yet: these people's, or else everyone's."""
    queueing.withdraw(_tag(conversation_id), people)


def _tag(conversation_id: int) -> str:
    return f"chat:{conversation_id}"
