import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("daily", "0006_leagues_become_rooms"),
    ]

    operations = [
        migrations.RemoveConstraint(model_name="monthentry", name="one_entry_a_month"),
        migrations.RenameField(model_name="monthentry", old_name="league", new_name="room"),
        migrations.AlterField(
            model_name="monthentry",
            name="room",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="entries",
                to="rooms.room",
            ),
        ),
        migrations.AddConstraint(
            model_name="monthentry",
            constraint=models.UniqueConstraint(fields=("room", "month", "user"), name="one_entry_a_month"),
        ),
        migrations.DeleteModel(name="Membership"),
        migrations.DeleteModel(name="FormerCode"),
        migrations.DeleteModel(name="League"),
    ]
