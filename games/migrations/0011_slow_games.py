from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0010_one_column_for_each_fact"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="turn_hours",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(("turn_seconds", None), ("turn_hours", None), _connector="OR"),
                name="one_pace",
            ),
        ),
    ]
