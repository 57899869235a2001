"""An upload belongs to its game, and goes with it."""

from typing import Any

from accounts.models import User
from games.models import Game
from offline.models import Upload


def export_of_games(user: User, games: list[Game]) -> dict[str, dict[str, Any]]:
    return {"record_key": dict(Upload.objects.filter(game__in=games).values_list("game_id", "key"))}
