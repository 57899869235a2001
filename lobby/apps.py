from django.apps import AppConfig


class LobbyConfig(AppConfig):
    name = "lobby"

    def ready(self) -> None:
        from games.services.gate import game_finished
        from lobby.services import ratings, table_games

        # In this order, because the pairing lock comes before any rating's.
        game_finished.connect(table_games.bring_back)
        game_finished.connect(ratings.rate)
