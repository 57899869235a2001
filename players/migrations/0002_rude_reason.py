from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0001_reports"),
    ]

    operations = [
        migrations.AlterField(
            model_name="report",
            name="reason",
            field=models.CharField(
                choices=[
                    ("name", "An offensive name"),
                    ("message", "An offensive message"),
                    ("rude", "Being rude or unkind"),
                    ("stalling", "Wasting time on purpose"),
                    ("cheating", "Cheating"),
                    ("other", "Something else"),
                ],
                max_length=10,
            ),
        ),
    ]
