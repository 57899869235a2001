"""What a page shows of a chat, and what an open page lacks."""

import hashlib
import re
from dataclasses import dataclass
from typing import NamedTuple

from chat import texts
from chat.models import Message
from chat.services import conversations
from chat.services.conversations import Opened
from live.parts import once

# A page begins with this many messages, and each request for older ones adds as many.
PAGE = 30
# Older messages than these are on pages of their own.
MOST_SHOWN = 300

_STAMP = re.compile(r"([0-9]{1,9})\.([0-9]{1,9})\.(\w+)\.[0-9]+(\??)(\+?)")


class Line(NamedTuple):
    message: Message
    name: str
    is_own: bool

    @property
    def pieces(self) -> list[tuple[str, bool]]:
        return list(texts.pieces(self.message.text))


@dataclass(frozen=True, slots=True)
class ChatView:
    opened: Opened
    # Oldest first.
    lines: list[Line]
    # The number of the first message that the page then has, or 0.
    oldest: int
    read_number: int
    unread: int
    is_muted: bool
    # Changes with all that is drawn, but for new messages and the unread count.
    digest: str
    # The stamp of the page to which `lines` are added. If it is empty, they replace what the page has.
    added_to: str = ""
    pinned: Line | None = None
    has_older: bool = False
    # Whether the page asked for older messages.
    is_extended: bool = False

    @property
    def stamp(self) -> str:
        return f"{self.opened.conversation.last_number}.{self.oldest}.{self.digest}.{self.unread}"

    @property
    def is_full(self) -> bool:
        return len(self.lines) >= MOST_SHOWN


def view_of(opened: Opened, stamp: str = "", before: int | None = None) -> ChatView:
    """For a page that has this stamp, or else the messages before a number.

    A page adds `?` to its stamp after a gap, since the site may have been restored, and `+` for older ones.
    """
    conversation, reader = opened.conversation, conversations.reader_of(opened)
    last, digest = conversation.last_number, _digest(opened, reader.is_muted)
    unread = conversations.count_unread(conversation, reader.read_number, opened.hidden)
    state = reader.read_number, unread, reader.is_muted
    messages = opened.messages().filter(number__lt=before or last + 1)
    count, wants_older = PAGE, False
    if has := _STAMP.fullmatch(stamp):
        newest, oldest, wants_older = int(has[1]), int(has[2]), bool(has[5])
        if has[3] == digest and not (has[4] or wants_older) and 0 <= last - newest <= PAGE:
            added = once(_between, conversation.pk, newest, last) if last > newest else []
            return ChatView(opened, _lines(opened, added), oldest, *state, digest, added_to=stamp)
        kept = messages.filter(number__gte=oldest)[:MOST_SHOWN].count()
        count = min(MOST_SHOWN, max(PAGE, kept + PAGE * wants_older))
    found = list(messages[: count + 1])
    lines = _lines(opened, found[:count])
    return ChatView(
        opened,
        lines,
        lines[0].message.number if lines else 0,
        *state,
        digest,
        pinned=_pinned(opened),
        has_older=len(found) > count,
        is_extended=wants_older,
    )


def _between(conversation_id: int, after: int, last: int) -> list[Message]:
    return list(conversations.shown(conversation_id).filter(number__gt=after, number__lte=last))


def _lines(opened: Opened, newest_first: list[Message]) -> list[Line]:
    return [
        Line(each, opened.audience.name_of(each.writer), each.writer_id == opened.user.pk)
        for each in reversed(newest_first)
        if each.writer_id not in opened.hidden
    ]


def _pinned(opened: Opened) -> Line | None:
    if (number := opened.conversation.pinned_number) is None:
        return None
    found = list(conversations.shown(opened.conversation.pk).filter(number=number))
    return next(iter(_lines(opened, found)), None)


def _digest(opened: Opened, is_muted: bool) -> str:
    facts = opened.conversation.edits, opened.is_owner, is_muted, sorted(opened.audience.names.items())
    return hashlib.blake2b(ascii((*facts, *sorted(opened.hidden))).encode(), digest_size=6).hexdigest()
