from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0008_alerts")]

    operations = [
        migrations.AlterField(
            model_name="user",
            name="device_avatars",
            field=models.CharField(blank=True, default="", max_length=60),
        ),
    ]
