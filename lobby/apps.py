from django.apps import AppConfig


class LobbyConfig(AppConfig):
    name = "lobby"

    def ready(self) -> None:
        from games.services.gate import game_finished
        from lobby.services import ratings, table_games

        # In this order, because a table is locked before any rating.
        game_finished.connect(table_games.count_win)
        game_finished.connect(ratings.rate)
