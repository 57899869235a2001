from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("daily", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="attempt",
            name="strike_is_news",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
