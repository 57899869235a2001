from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "ludo_site"

    def ready(self) -> None:
        # Importing these makes the Celery app the current one, and connects the receivers.
        from ludo_site import celery, merging  # noqa: F401
