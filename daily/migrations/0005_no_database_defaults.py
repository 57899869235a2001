from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("daily", "0004_settled_months"),
    ]

    operations = [
        migrations.AlterField(
            model_name="attempt",
            name="strike_is_news",
            field=models.BooleanField(default=False),
        ),
    ]
