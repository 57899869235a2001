from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lobby", "0009_public"),
    ]

    operations = [
        migrations.AlterField(
            model_name="ticket",
            name="preset",
            field=models.CharField(
                choices=[("either", "Any game"), ("duel", "Duel"), ("blitz", "Blitz")],
                default="duel",
                max_length=10,
            ),
        ),
        migrations.RunSQL(
            "UPDATE games_ticket SET preset = 'duel' WHERE preset = ''",
            "UPDATE games_ticket SET preset = '' WHERE preset <> 'blitz'",
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("public", True)), fields=["created_at"], name="table_public"
            ),
        ),
    ]
