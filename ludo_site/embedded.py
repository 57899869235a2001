"""Real Celery workers and the sweeper as threads of the web process, for a site with no Redis."""

import threading

from ludo_site import sweeper
from ludo_site.celery import app


def start(stop: threading.Event) -> None:
    app.loader.import_default_modules()
    for queue in ("turns",):
        worker = app.WorkController(  # type: ignore[call-arg]
            pool_cls="solo",
            hostname=f"{queue}@embedded",
            without_heartbeat=True,
            without_mingle=True,
            without_gossip=True,
            prefetch_multiplier=0,
            queues=["turns", "slow"],
        )
        threading.Thread(target=worker.start, name=queue, daemon=True).start()
    threading.Thread(target=sweeper.run, args=[stop], name="sweeper", daemon=True).start()
