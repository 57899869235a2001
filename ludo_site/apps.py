from django.apps import AppConfig
from django.core.signals import request_started


class SiteConfig(AppConfig):
    name = "ludo_site"

    def ready(self) -> None:
        # Importing these makes the Celery app the current one, and connects the receivers.
        from ludo_site import celery, checks, database, merging  # noqa: F401

        request_started.connect(database.drop_if_hung_up)
