from typing import Any

from django.db import migrations, models
from django.db.models import Case, F, OuterRef, Subquery, Value, When


def fill_in(apps: Any, schema_editor: Any) -> None:
    """A game that the first release started after it was migrated has no origin, and its seats no level."""
    games, seats = apps.get_model("games", "Game").objects, apps.get_model("games", "Seat").objects
    origin = Case(
        When(has_clock=True, then=Value("online-duel")),
        When(mode="daily", expires_at=None, then=Value("archive")),
        default=F("mode"),
    )
    games.filter(origin_key="").update(origin_key=origin, rated=F("has_clock"))
    games.filter(has_clock=False).update(turn_seconds=None)
    game = games.filter(id=OuterRef("game"))
    seats.filter(computer=True, level="").update(
        level=Subquery(game.values("level")), level_version=Subquery(game.values("level_version"))
    )


class Migration(migrations.Migration):
    dependencies = [("games", "0008_delays")]

    operations = [
        migrations.AlterField("game", "turn_seconds", models.PositiveSmallIntegerField(null=True)),
        migrations.RunPython(fill_in),
    ]
