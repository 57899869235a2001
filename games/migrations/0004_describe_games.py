"""Store each fact about a game, where its mode and its clock stood in for them."""

from typing import Any

import django.db.models.deletion
from django.db import migrations, models
from django.db.models import Case, F, OuterRef, Subquery, Value, When


def describe(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("games", "Game").objects
    steps = apps.get_model("games", "Step").objects.filter(game=OuterRef("id")).order_by("-id")
    origin = Case(
        When(has_clock=True, then=Value("online-duel")),
        When(mode="daily", expires_at=None, then=Value("archive")),
        default=F("mode"),
    )
    games.update(origin_key=origin, rated=F("has_clock"))
    games.filter(ending="", version__gt=0).update(played_at=Subquery(steps.values("created_at")[:1]))


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_move_models_out"),
    ]

    operations = [
        migrations.CreateModel(
            name="Discarded",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="house",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="origin_key",
            field=models.CharField(db_default="", max_length=20),
        ),
        migrations.AddField(
            model_name="game",
            name="played_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="rated",
            field=models.BooleanField(db_default=True),
        ),
        migrations.AddField(
            model_name="game",
            name="seat_rolls",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="turn_seconds",
            field=models.PositiveSmallIntegerField(db_default=30),
        ),
        migrations.AddField(
            model_name="seat",
            name="left",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="level",
            field=models.CharField(blank=True, db_default="", default="", max_length=10),
        ),
        migrations.AddField(
            model_name="seat",
            name="level_version",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AlterField(
            model_name="game",
            name="mode",
            field=models.CharField(max_length=12),
        ),
        migrations.AlterField(
            model_name="game",
            name="position",
            field=models.TextField(),
        ),
        migrations.AlterField(
            model_name="step",
            name="before",
            field=models.TextField(),
        ),
        migrations.RunPython(describe, migrations.RunPython.noop),
    ]
