from datetime import timedelta

from celery import shared_task
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts import presence
from accounts.models import Presence
from core import task_queue
from lobby.models import Table, Ticket
from lobby.services import lengths
from lobby.services.pairing import QUEUE

TABLES_KEPT_FOR = timedelta(days=14)
# Strangers do not come back for a rematch.
REMATCHES_KEPT_FOR = timedelta(days=7)


@task_queue.periodic(seconds=3600)
def prune() -> None:
    """Clear away the tickets and tables that nobody uses any more."""
    now = timezone.now()
    lately = Presence.objects.filter(place=QUEUE.name, until__gt=now - timedelta(days=1))
    Ticket.objects.exclude(user__in=lately.values("user")).delete()
    long_ago = now - TABLES_KEPT_FOR
    unused = Q(used_at__lt=long_ago) & ~presence.visited("table", long_ago)
    tables = Table.objects.filter(unused | Q(by_consent=True, used_at__lt=now - REMATCHES_KEPT_FOR))
    with transaction.atomic():
        idle = tables.exclude(game__ending="").select_for_update(of=["self"], skip_locked=True)
        Table.objects.filter(pk__in=list(idle.values_list("pk", flat=True))).delete()


@shared_task
def count_choices(kind: str, options: str, seats: int, tokens: int) -> None:
    lengths.work_out(kind, options, seats, tokens)
