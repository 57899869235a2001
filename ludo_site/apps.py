from django.apps import AppConfig, apps
from django.core.signals import request_started
from django.db.models.signals import post_migrate


class SiteConfig(AppConfig):
    name = "ludo_site"

    def ready(self) -> None:
        # Importing these makes the Celery app the current one, and connects the receivers.
        from ludo_site import celery  # noqa: F401
        from ludo_site.players import merging, moderation  # noqa: F401
        from ludo_site.running import checks, database  # noqa: F401

        request_started.connect(database.drop_if_hung_up)
        # Permissions are made app by app, and those of the site's own apps before auth's.
        post_migrate.connect(moderation.make_group, sender=apps.get_app_config("auth"))
