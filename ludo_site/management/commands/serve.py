import gc
import logging
import threading
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from ludo_site.server import addresses, checks, database, supervisor, sweeper, web_server, workers
from ludo_site.server.web import static_files

log = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Serve the site on HOST and PORT."

    def handle(self, *args: Any, **options: Any) -> None:
        listener = web_server.listen(settings.HOST, settings.PORT)
        database.prepare()
        static_files.collect()
        for warning in checks.public_site():
            log.warning("%s %s", warning.msg, warning.hint)
        server, stop = web_server.make(), threading.Event()
        if not settings.REDIS_URL:
            workers.start_threads()
            threading.Thread(target=sweeper.run, args=[stop], name="sweeper", daemon=True).start()
        # What is loaded by now stays for good, so the garbage collector need not check it again.
        gc.freeze()
        self.stdout.write(addresses.welcome(settings.LUDO_SITE_URL, settings.HOST, listener.getsockname()[1]))
        self.stdout.flush()
        if settings.WEB_CONCURRENCY == 1:
            web_server.run(server, listener)
        else:
            names = [f"web {number}" for number in range(settings.WEB_CONCURRENCY)]
            supervisor.run(dict.fromkeys(names, lambda: web_server.run(server, listener)))
        stop.set()
