from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0011_slow_games"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="reminded_of",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("finished_at", None), ("turn_seconds__isnull", False)),
                fields=["turn_seconds"],
                name="game_clocked",
            ),
        ),
    ]
