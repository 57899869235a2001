"""A review belongs to its game, and goes with it."""

from typing import Any

from study.models import Review


def export_of_games(game_ids: list[str]) -> dict[str, dict[str, Any]]:
    return {"review": dict(Review.objects.filter(game_id__in=game_ids).values_list("game_id", "data"))}
