from django.apps import AppConfig
from django.core.signals import request_started


class SiteConfig(AppConfig):
    name = "ludo_site"

    def ready(self) -> None:
        # Importing these makes the Celery app the current one, and connects the receivers.
        from ludo_site import celery  # noqa: F401
        from ludo_site.server import (
            checks,  # noqa: F401
            database,
        )

        request_started.connect(database.drop_if_closed)
