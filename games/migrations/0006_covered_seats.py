from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_first_captures"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="idle_days",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="covered",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
