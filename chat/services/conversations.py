"""Opening a conversation as one of its audience, and reading it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from accounts import blocks
from accounts.models import User
from accounts.presence import Place
from chat.audiences import FINDERS, Audience
from chat.models import Conversation, Message, Reader
from core import notices
from core.refusals import Forbidden
from games.services.loading import Viewer

# Counting stops here, so that it costs the same however many are unread.
MOST_UNREAD = 100


@dataclass(frozen=True)
class Opened:
    """A conversation, as someone who may read it."""

    conversation: Conversation
    audience: Audience
    user: User

    @property
    def is_owner(self) -> bool:
        return self.user.pk == self.audience.owner_id

    @cached_property
    def hidden(self) -> set[int]:
        """The ids of the writers whom they have blocked."""
        return blocks.blocked_by(self.user.pk)

    def messages(self) -> QuerySet[Message]:
        return shown(self.conversation.pk, self.hidden)


Found = tuple[Conversation, Audience] | None


def find(conversation_id: int) -> Found:
    conversation = Conversation.objects.filter(pk=conversation_id).first()
    audience = conversation and FINDERS[conversation.kind](conversation.pk)
    return (conversation, audience) if conversation and audience else None


def admit(found: Found, viewer: Viewer) -> Opened:
    """Raises Forbidden, which does not say whether there is such a conversation."""
    if found and isinstance(viewer, User) and viewer.pk in found[1].names:
        return Opened(*found, viewer)
    raise Forbidden(_("This chat is only for the people in its room or at its table."))


def open_as(conversation_id: int, viewer: Viewer) -> Opened:
    return admit(find(conversation_id), viewer)


def shown(conversation_id: int, hidden: Iterable[int] = ()) -> QuerySet[Message]:
    """Newest first. A suspended person's messages are hidden until they are let back."""
    messages = Message.objects.filter(conversation=conversation_id, writer__is_active=True).exclude(text="")
    return messages.exclude(writer__in=hidden).select_related("writer").order_by("-number")


def reader_of(opened: Opened) -> Reader:
    own = {"conversation": opened.conversation, "user": opened.user}
    return Reader.objects.filter(**own).first() or Reader(**own)


def count_unread(conversation: Conversation, read_number: int, hidden: Iterable[int]) -> int:
    """Writing moves a person's mark, so none of these is their own."""
    if read_number >= conversation.last_number:
        return 0
    return shown(conversation.pk, hidden).filter(number__gt=read_number)[:MOST_UNREAD].count()


def unread(user: User, conversation_ids: Iterable[int]) -> dict[int, int]:
    """For each, how many messages the person has not read, up to MOST_UNREAD, or 0 if they have muted it."""
    counts = dict.fromkeys(conversation_ids, 0)
    readers = {
        each.conversation_id: each for each in Reader.objects.filter(user=user, conversation__in=counts)
    }
    # It is a subquery, so that a list of rooms with nothing unread costs nothing more.
    hidden = user.blocks.values_list("blocked", flat=True)
    for conversation in Conversation.objects.filter(pk__in=counts):
        reader = readers.get(conversation.pk) or Reader()
        if not reader.is_muted:
            counts[conversation.pk] = count_unread(conversation, reader.read_number, hidden)
    return counts


def place_of(conversation_id: int) -> Place:
    """Whoever is present there has a page with this chat in view."""
    return Place(f"in-chat:{conversation_id}")


def muted_by(conversation_id: int) -> set[int]:
    """The ids of those who want no alerts from its room or table."""
    return set(
        Reader.objects.filter(conversation=conversation_id, is_muted=True).values_list("user", flat=True)
    )


def audience_changed(conversation_id: int) -> None:
    """Someone has come or gone, or has a new name, or there is a new owner."""
    notices.announce(f"chat:{conversation_id}")


def hand_over(conversation_id: int, kind: str) -> None:
    """It keeps its messages, and has that kind's audience from now on."""
    edit(conversation_id, kind=kind)


def edit(conversation_id: int, **changes: object) -> None:
    """Hold the conversation's row, and have its open pages draw their messages again."""
    Conversation.objects.filter(pk=conversation_id).update(edits=F("edits") + 1, **changes)
    notices.announce(f"chat:{conversation_id}")
