"""What staff do about a group of reports. Each says whether it did anything. The caller logs that."""

from contextlib import suppress

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from chat.services import writing
from core.refusals import Conflict, Expired
from players.models import Report, ReportGroup, Source
from players.services import moderation
from tournaments.models import Stopped
from tournaments.services import hosting


@transaction.atomic
def close(
    staff: User, group: ReportGroup, last_read: int, reason: str, sanction: str = "", acted_on: bool = False
) -> bool:
    """Tell the reporters. Reports after the id `last_read` stay open, as a new group. Raises a Refusal."""
    read = group.reports.filter(pk__lte=last_read)
    User.objects.lock(group.player_id, *read.values_list("reporter", flat=True))
    still_open = ReportGroup.objects.filter(pk=group.pk, closed_at=None)
    if not (still_open.exists() and read.exists()):
        return False
    if sanction:
        moderation.impose(staff, group.player, sanction, reason)
    if sanction or acted_on:
        still_open.update(acted_on=True)
    still_open.update(closed_at=timezone.now())
    if (unread := group.reports.filter(pk__gt=last_read)).exists():
        unread.update(group=ReportGroup.objects.create(player_id=group.player_id))
    read.update(is_news=True)
    User.objects.filter(pk__in=read.values("reporter")).update(has_news=True)
    return True


def remove(report: Report) -> bool:
    """Delete the reported message, or close the reported tournament. The report keeps its copy."""
    is_done = False
    if report.source == Source.MESSAGE:
        is_done = writing.remove(int(report.source_id))
    elif report.source == Source.TOURNAMENT:
        with suppress(Conflict, Expired):
            hosting.stop(report.source_id, Stopped.CLOSED)
            is_done = True
    if is_done:
        ReportGroup.objects.filter(pk=report.group_id).update(acted_on=True)
    return is_done
