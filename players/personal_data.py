"""The admin's log, as far as it is about a player or by one."""

from functools import reduce
from operator import or_
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Q, QuerySet

from accounts.models import User
from core.personal_data import OnDeletion, Stored, declared

STORED = {"admin.LogEntry.user": Stored("staff_actions", OnDeletion.ANONYMISED)}


def in_staff_log(user: User) -> Q:
    return Q(content_type=ContentType.objects.get_for_model(User), object_id=str(user.pk))


def staff_log(user: User) -> QuerySet[LogEntry]:
    """The entries about the player, in any app. No foreign key leads to them."""
    return LogEntry.objects.filter(reduce(or_, (about(user) for about in declared("in_staff_log"))))


def export(user: User) -> dict[str, Any]:
    own = LogEntry.objects.filter(user=user).order_by("id")
    return {
        "staff_log": list(staff_log(user).order_by("id").values("action_time", "change_message")),
        # What a member of staff did to whom is about those others, and stays in the admin.
        "staff_actions": list(own.values("action_time", "content_type__model")),
    }


def erase(user: User) -> None:
    staff_log(user).update(object_repr="Deleted player", change_message="")
    own = LogEntry.objects.filter(user=user)
    if own.exists():
        # An entry must have an author, and others' records must stay whole.
        stand_in = User(is_active=False)
        stand_in.set_unusable_password()
        own.update(user=stand_in.save_with_generated_name("Staff"))
