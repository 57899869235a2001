from django.apps import AppConfig


class LobbyConfig(AppConfig):
    name = "lobby"

    def ready(self) -> None:
        from games.services.gate import game_finished
        from lobby.services import invitations, ratings

        game_finished.connect(ratings.rate)
        game_finished.connect(invitations.reopen_if_never_played)
