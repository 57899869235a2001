"""Reports, the admin's log as far as it is about a player or by one, and the hook that merges a guest."""

import re
from functools import reduce
from operator import or_
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import F, Q, QuerySet

from accounts.models import Sanction, User
from core.personal_data import OnDeletion, Stored, declared
from daily.models import Attempt
from players.models import ReportGroup
from players.services import merging, reporting
from rooms.models import Room

STORED = {
    "admin.LogEntry.user": Stored("staff_actions", OnDeletion.ANONYMISED),
    "players.Report.reporter": Stored("reports", OnDeletion.ANONYMISED),
    # Even a report's game or time could show who sent it.
    "players.ReportGroup.player": Stored(None, OnDeletion.DELETED),
}
# Where a reason in the log is also kept, to be shown to players.
REASONS: list[tuple[Any, str]] = [(Sanction, "reason"), (Attempt, "strike_reason"), (Room, "close_reason")]
# No longer than the shortest name, so that a reason still fits.
BLANK = "[…]"

signing_in = merging.merge
merge = reporting.hand_over
answers = reporting.answers_for


def in_staff_log(user: User) -> Q:
    return Q(content_type=ContentType.objects.get_for_model(User), object_id=str(user.pk))


def staff_log(user: User) -> QuerySet[LogEntry]:
    """The entries about the player, in any app. No foreign key leads to them."""
    return LogEntry.objects.filter(reduce(or_, (about(user) for about in declared("in_staff_log"))))


def export(user: User) -> dict[str, Any]:
    own = LogEntry.objects.filter(user=user).order_by("id")
    sent = reporting.made_by(user).order_by("id")
    return {
        "reports": list(
            sent.values("name", "source", "reason", "text", "created_at", handled_at=F("group__closed_at"))
        ),
        "staff_log": list(staff_log(user).order_by("id").values("action_time", "change_message")),
        # What a member of staff did to whom is about those others, and stays in the admin.
        "staff_actions": list(own.values("action_time", "content_type__model")),
    }


def erase(user: User) -> None:
    staff_log(user).update(object_repr="Deleted player", change_message="")
    _blank_names(user)
    reporting.made_by(user).update(text="")
    groups = [str(pk) for pk in ReportGroup.objects.filter(player=user).values_list("pk", flat=True)]
    about_reports = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(ReportGroup))
    about_reports.filter(object_id__in=groups).update(change_message="")
    own = LogEntry.objects.filter(user=user)
    if own.exists():
        # An entry must have an author, and others' records must stay whole.
        stand_in = User(is_active=False)
        stand_in.set_unusable_password()
        own.update(user=stand_in.save_with_generated_name("Staff"))


def _blank_names(user: User) -> None:
    """Take the player's names and address out of what staff wrote about anything else.

    Only what was written since they came can mean them, so nobody can blank a word by signing up as it.
    """
    names = {user.username, user.email, *user.sanctions.values_list("former_name", flat=True)} - {""}
    choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    named = re.compile(rf"(?<![\w-])(?:{choices})(?![\w-])", re.IGNORECASE | re.ASCII)
    found = reduce(
        or_, (Q(change_message__icontains=name) | Q(object_repr__icontains=name) for name in names)
    )
    # A message in brackets is the admin's own list of changed fields.
    entries = LogEntry.objects.filter(found, action_time__gte=user.date_joined)
    for entry in entries.exclude(change_message__startswith="["):
        action, colon, reason = entry.change_message.partition(": ")
        blanked = named.sub(BLANK, reason)
        entry.change_message, entry.object_repr = (
            action + colon + blanked,
            named.sub(BLANK, entry.object_repr),
        )
        entry.save()
        for model, field in REASONS if blanked != reason else []:
            # The comparison with "" lets the database use its index of such rows.
            model.objects.filter(**{field: reason, f"{field}__gt": ""}).update(**{field: blanked})
