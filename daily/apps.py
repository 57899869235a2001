from django.apps import AppConfig
from django.db.models.signals import pre_delete


class DailyConfig(AppConfig):
    name = "daily"

    def ready(self) -> None:
        from daily.models import Attempt
        from daily.services import attempts, standings
        from games.services.gate import game_finished

        game_finished.connect(attempts.record_result)
        pre_delete.connect(standings.withdraw, Attempt)
