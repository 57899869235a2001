from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lobby", "0005_one_record_of_presence"),
    ]

    operations = [
        migrations.AlterField(
            model_name="ticket",
            name="preset",
            field=models.CharField(blank=True, default="", max_length=10),
        ),
    ]
