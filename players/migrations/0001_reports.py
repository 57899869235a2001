import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="ReportGroup",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("closed_at", models.DateTimeField(db_index=True, null=True)),
                ("acted_on", models.BooleanField(default=False)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "group of reports",
                "verbose_name_plural": "reports",
                "permissions": [("close_reportgroup", "Can close reports, and remove a reported message")],
                "default_permissions": ["view"],
            },
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("name", "An offensive name"),
                            ("message", "An offensive message"),
                            ("stalling", "Wasting time on purpose"),
                            ("cheating", "Cheating"),
                            ("other", "Something else"),
                        ],
                        max_length=10,
                    ),
                ),
                ("text", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("game", "Game"),
                            ("profile", "Profile"),
                            ("table", "Table"),
                            ("tournament", "Tournament"),
                            ("message", "Message"),
                        ],
                        max_length=10,
                    ),
                ),
                ("source_id", models.CharField(blank=True, max_length=20)),
                ("seat", models.PositiveSmallIntegerField(null=True)),
                ("name", models.CharField(max_length=50)),
                ("message", models.TextField(blank=True)),
                ("is_news", models.BooleanField(default=False)),
                (
                    "reporter",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="players.reportgroup",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddConstraint(
            model_name="reportgroup",
            constraint=models.UniqueConstraint(
                condition=models.Q(("closed_at", None)), fields=("player",), name="one_open_group_a_player"
            ),
        ),
    ]
