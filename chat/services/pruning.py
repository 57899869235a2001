"""Deleting old messages, and the conversations of rooms and tables that are gone."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, ManyToOneRel, Model, OuterRef, QuerySet
from django.utils import timezone

from chat.models import Conversation, Message
from chat.services import conversations

KEPT_FOR = timedelta(days=90)
BATCH = 1000


def prune() -> bool:
    """Delete one batch, and say whether there may be more. A pinned message stays, however old."""
    pins = Conversation.objects.filter(pk=OuterRef("conversation"), pinned_number=OuterRef("number"))
    old = Message.objects.filter(~Exists(pins), sent_at__lt=timezone.now() - KEPT_FOR)
    unused = list(_unused().values_list("pk", flat=True)[:BATCH])
    if _delete_some(old) or _delete_some(Message.objects.filter(conversation__in=unused)):
        return True
    Conversation.objects.filter(pk__in=unused).delete()
    return len(unused) == BATCH


def _delete_some(messages: QuerySet[Message]) -> bool:
    found = dict(messages.values_list("pk", "conversation")[:BATCH])
    with transaction.atomic():
        for conversation_id in sorted(set(found.values())):
            conversations.edit(conversation_id)
        # One of them may have just been pinned.
        messages.filter(pk__in=found).delete()
    return len(found) == BATCH


def _unused() -> QuerySet[Conversation]:
    """Those at which no row of another app points."""
    unused = Conversation.objects.all()
    for relation in Conversation._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel) and relation.field.model._meta.app_label != "chat":
            rows: QuerySet[Model] = QuerySet(relation.field.model)
            unused = unused.filter(~Exists(rows.filter(**{relation.field.name: OuterRef("pk")})))
    return unused
