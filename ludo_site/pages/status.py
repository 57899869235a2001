"""The staff's page of the site's status, at /admin/status/."""

from django.conf import settings
from django.contrib import admin
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from core import task_queue
from games.models import Game, Uptime
from games.services import gate, timers
from lobby.services import queue
from ludo_site.server.web import stream_counts

OLDEST_SHOWN = 10


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    now = timezone.now()
    # The sweeper keeps pushing `due_at` on, so only `acts_at` shows lateness; but `due_at` has the index.
    overdue = Game.objects.filter(due_at__lte=now + timers.RETRY, acts_at__lt=now - gate.GRACE)
    oldest = overdue.order_by("acts_at").values_list("id", "acts_at")[:OLDEST_SHOWN]
    processes = {name: entry.streams for name, entry in sorted(stream_counts.processes().items())}
    context = {
        **admin.site.each_context(request),
        "title": _("Site status"),
        "overdue": overdue.count(),
        "oldest": [(game_id, int((now - since).total_seconds())) for game_id, since in oldest if since],
        "queues": {queue: task_queue.waiting(queue) for queue in task_queue.QUEUES},
        "uptime": Uptime.objects.first(),
        "people_waiting": queue.waiting().count(),
        "processes": processes,
        "streams": sum(processes.values()),
        "database": connection.display_name,
        "has_redis": bool(settings.REDIS_URL),
    }
    return render(request, "admin/status.html", context)
