from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0009_fill_in_origins_and_levels"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="game",
            name="game_mode_created",
        ),
        migrations.RemoveField(
            model_name="game",
            name="has_clock",
        ),
        migrations.RemoveField(
            model_name="game",
            name="level",
        ),
        migrations.RemoveField(
            model_name="game",
            name="level_version",
        ),
        migrations.RemoveField(
            model_name="game",
            name="mode",
        ),
        migrations.AlterField(
            model_name="game",
            name="missed_turns",
            field=models.JSONField(default=list),
        ),
        migrations.AlterField(
            model_name="game",
            name="origin_key",
            field=models.CharField(max_length=20),
        ),
        migrations.AlterField(
            model_name="game",
            name="rated",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="game",
            name="start",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AlterField(
            model_name="seat",
            name="covered",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="seat",
            name="left",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="seat",
            name="level",
            field=models.CharField(blank=True, default="", max_length=10),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["origin_key", "created_at"], name="game_origin_created"),
        ),
    ]
