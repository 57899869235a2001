"""Sending, deleting and pinning messages, and a reader's own marks. Each is safe to do twice."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from chat import texts
from chat.models import Conversation, Message, Reader
from chat.services import alerting, conversations
from chat.services.conversations import Opened
from core import notices
from core.refusals import Forbidden, NotFound


def send(opened: Opened, typed: str, key: str | None = None) -> Message:
    """With a key that this person has used here, the answer is the message that had it."""
    text = texts.clean(typed)
    with transaction.atomic():
        conversation = _hold(opened)
        own = conversation.messages.filter(writer=opened.user)
        if key and (earlier := own.filter(key=key).first()):
            return earlier
        conversation.last_number += 1
        conversation.save(update_fields=["last_number"])
        number = conversation.last_number
        message = conversation.messages.create(number=number, writer=opened.user, text=text, key=key or None)
        _change_reader(opened, read_number=number)
        alerting.tell_of(message, opened)
        notices.announce(f"chat:{conversation.pk}")
    return message


@transaction.atomic
def delete(opened: Opened, number: int) -> None:
    conversation = _hold(opened)
    message = conversation.messages.filter(number=number).first()
    if message is None:
        raise NotFound(_("That message is no longer there."))
    if message.writer_id != opened.user.pk and not opened.is_owner:
        raise Forbidden(_("You can delete only your own messages."))
    _erase(conversation, number)


@transaction.atomic
def remove(message_id: int) -> bool:
    """Delete a message for staff, and say whether it was still there."""
    message = Message.objects.filter(pk=message_id).exclude(text="")
    held = Conversation.objects.filter(pk__in=message.values("conversation")).select_for_update(no_key=True)
    if (conversation := held.first()) and (found := message.first()):
        _erase(conversation, found.number)
        return True
    return False


@transaction.atomic
def pin(opened: Opened, number: int | None) -> None:
    """It takes the place of the one that was pinned. None leaves none."""
    if not opened.is_owner:
        raise Forbidden(_("Only the owner of a room, or the host of a table, can pin a message."))
    conversation = _hold(opened)
    if number is not None and not conversations.shown(conversation.pk).filter(number=number).exists():
        raise NotFound(_("That message is no longer there."))
    conversations.edit(conversation.pk, pinned_number=number)


@transaction.atomic
def mark_read(opened: Opened, number: int) -> None:
    """A mark never moves back, nor past the last message."""
    User.objects.lock_active(opened.user)
    number = min(number, opened.conversation.last_number)
    if number > conversations.reader_of(opened).read_number:
        _change_reader(opened, read_number=number)


@transaction.atomic
def mute(opened: Opened, is_muted: bool) -> None:
    User.objects.lock_active(opened.user)
    _change_reader(opened, is_muted=is_muted)


def _erase(conversation: Conversation, number: int) -> None:
    if not conversations.shown(conversation.pk).filter(number__gt=number).exists():
        alerting.withdraw(conversation.pk)
    conversation.messages.filter(number=number).update(text="")
    is_pinned = conversation.pinned_number == number
    conversations.edit(conversation.pk, pinned_number=None if is_pinned else conversation.pinned_number)


def _hold(opened: Opened) -> Conversation:
    """The conversation as it now stands, locked after its user."""
    User.objects.lock_active(opened.user)
    held = Conversation.objects.filter(pk=opened.conversation.pk).select_for_update(no_key=True).first()
    return conversations.admit((held, opened.audience) if held else None, opened.user).conversation


def _change_reader(opened: Opened, **changes: object) -> None:
    """The user's lock guards their row. They have been here, and so need no alert of what came before."""
    own = {"conversation": opened.conversation, "user": opened.user}
    if not Reader.objects.filter(**own).update(**changes):
        Reader.objects.create(**own, **changes)
    alerting.withdraw(opened.conversation.pk, [opened.user.pk])
    notices.announce(f"chat-reader:{opened.user.pk}")
