import threading
from functools import partial
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, CommandParser

from core import task_queue
from ludo_site.server import database, supervisor, sweeper, workers


class Command(BaseCommand):
    help = "Run the sweeper, and Celery workers for turns, grades, reviews, slow work, mail and alerts."

    def add_arguments(self, parser: CommandParser) -> None:
        count: dict[str, Any] = {"type": int, "choices": range(257), "default": 1, "metavar": "N"}
        parser.add_argument("--turns", **count, help="processes for computers' turns (default 1)")
        parser.add_argument("--slow", **count, help="processes for pruning and other slow work (default 1)")
        as_slow = count | {"default": None}
        parser.add_argument("--grades", **as_slow, help="processes for daily grades (default: as --slow)")
        parser.add_argument("--reviews", **as_slow, help="processes for reviews (default: as --slow)")
        parser.add_argument("--mail", **count, help="processes that send mail (default 1)")
        parser.add_argument("--alerts", **count, help="processes that send alerts (default 1)")

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise ImproperlyConfigured("A worker needs REDIS_URL. Without it, `serve` does this work itself.")
        database.prepare()
        jobs: dict[str, supervisor.Job] = {"sweeper": lambda: sweeper.run(threading.Event())}
        for queue in task_queue.QUEUES:
            if processes := options["slow"] if options[queue] is None else options[queue]:
                jobs[queue] = partial(workers.run, queue, processes)
        supervisor.run(jobs)
