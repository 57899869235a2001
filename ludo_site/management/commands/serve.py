import threading
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, call_command

from ludo_site import embedded, heartbeat, static_files


class Command(BaseCommand):
    help = "Serve the site on HOST and PORT."

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        static_files.collect()
        stop = threading.Event()
        embedded.start(stop)
        threading.Thread(target=heartbeat.run, args=[stop], name="heartbeat", daemon=True).start()
        self.stdout.write(f"Ludo is at http://{settings.HOST}:{settings.PORT}/")
        uvicorn.run(
            "ludo_site.asgi:application",
            host=settings.HOST,
            port=settings.PORT,
            log_config=None,
            lifespan="off",
            proxy_headers=False,
            timeout_graceful_shutdown=1,
        )
        stop.set()
