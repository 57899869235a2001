from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate


class PlayersConfig(AppConfig):
    name = "players"

    def ready(self) -> None:
        from players.services import moderation

        # Permissions are made app by app, and those of the site's own apps before auth's.
        post_migrate.connect(moderation.make_group, sender=apps.get_app_config("auth"))
