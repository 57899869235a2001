from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_describe_games"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="first_captures",
            field=models.JSONField(null=True),
        ),
    ]
