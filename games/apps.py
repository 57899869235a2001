from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.services import gate, ratings
        from games.services.matchmaking import invitations

        gate.game_finished.connect(ratings.rate)
        gate.game_finished.connect(invitations.reopen_if_never_played)
