"""These models come from the games app. Their tables stay as they are."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0003_move_models_out"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Review",
                    fields=[
                        (
                            "game",
                            models.OneToOneField(
                                on_delete=django.db.models.deletion.CASCADE,
                                primary_key=True,
                                related_name="review",
                                serialize=False,
                                to="games.game",
                            ),
                        ),
                        ("weights_version", models.PositiveSmallIntegerField(null=True)),
                        ("data", models.JSONField(null=True)),
                        ("queued_at", models.DateTimeField(null=True)),
                    ],
                    options={
                        "db_table": "games_review",
                    },
                ),
            ]
        )
    ]
