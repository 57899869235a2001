from typing import Any

from django.db import migrations
from django.utils import timezone

from games.engine.house import is_extended, rules_of

# The first version of the master that knows every rule.
WEIGHTS = 3


def grade_every_rule(apps: Any, schema_editor: Any) -> None:
    """A running tournament may name a master that cannot grade it, and has then had no grades so far."""
    running = apps.get_model("tournaments", "Tournament").objects.filter(status="running")
    for each in running.filter(weights_version__lt=WEIGHTS):
        if is_extended(rules_of(each.rules, each.house, each.seats, each.tokens)):
            running.filter(pk=each.pk).update(weights_version=WEIGHTS)
            each.matches.filter(ended_at__isnull=False, game__isnull=False).update(grade_due=timezone.now())


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0004_alerted_at"),
    ]

    operations = [
        migrations.RunPython(grade_every_rule, migrations.RunPython.noop),
    ]
