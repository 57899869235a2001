"""The entries of the admin's log that are about a player. No foreign key leads to them."""

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import CharField, Q, QuerySet
from django.db.models.functions import Cast

from accounts.models import User
from daily.models import Attempt


def about(user: User) -> QuerySet[LogEntry]:
    kind = ContentType.objects.get_for_model
    attempts = Attempt.objects.filter(user=user).values(text=Cast("pk", CharField()))
    return LogEntry.objects.filter(
        Q(content_type=kind(User), object_id=str(user.pk))
        | Q(content_type=kind(Attempt), object_id__in=attempts)
    )
