from typing import Any

from django.db import migrations, models


def mark_untold(apps: Any, schema_editor: Any) -> None:
    sanctions = apps.get_model("accounts", "Sanction").objects.using(schema_editor.connection.alias)
    sanctions.filter(user__has_news=True, ended_at=None).update(is_news=True)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0010_blocks")]

    operations = [
        migrations.AddField(model_name="sanction", name="is_news", field=models.BooleanField(default=False)),
        migrations.RunPython(mark_untold, migrations.RunPython.noop),
    ]
