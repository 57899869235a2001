from django.apps import AppConfig
from django.db.models.signals import pre_delete


class LobbyConfig(AppConfig):
    name = "lobby"

    def ready(self) -> None:
        from chat.audiences import audience_for
        from games.services.gate import game_finished
        from lobby.services import new_rooms, ratings, room_tables, table_chats, table_games
        from rooms.models import Room
        from rooms.services import hooks

        # In this order, because a table is locked before any rating.
        game_finished.connect(table_games.count_win)
        game_finished.connect(ratings.rate)
        hooks.member_gone.connect(room_tables.unseat)
        hooks.link_replaced.connect(new_rooms.withdraw_offers)
        hooks.tables_wanted.connect(room_tables.summaries)
        pre_delete.connect(room_tables.release, Room)
        audience_for("table")(table_chats.audience)
