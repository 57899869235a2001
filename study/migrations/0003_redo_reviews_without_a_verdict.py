from typing import Any

from django.db import migrations


def forget_figures(apps: Any, schema_editor: Any) -> None:
    """Each keeps its weights' version, and is worked out with that when it is next asked for."""
    reviews = apps.get_model("study", "Review").objects.using(schema_editor.connection.alias)
    reviews.filter(data__isnull=False).exclude(data__has_key="verdict").update(data=None, queued_at=None)


class Migration(migrations.Migration):
    dependencies = [("study", "0002_puzzles")]

    operations = [migrations.RunPython(forget_figures, migrations.RunPython.noop)]
