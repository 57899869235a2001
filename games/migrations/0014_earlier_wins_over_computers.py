from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery

AGAINST_COMPUTERS = ["classic", "one-opponent", "quick", "duel", "custom"]


def count_earlier_wins(apps: Any, schema_editor: Any) -> None:
    seats, beaten = (apps.get_model("games", name) for name in ("Seat", "Beaten"))
    computers = seats.objects.filter(game=OuterRef("game"), computer=True)
    wins = seats.objects.filter(
        user__isnull=False, result="won", game__origin_key__in=AGAINST_COMPUTERS, game__assisted=False
    ).annotate(against=Subquery(computers.values("level")[:1]))
    pairs = wins.values_list("user", "against").distinct()
    rows = [beaten(user_id=user, level=level) for user, level in pairs if level]
    beaten.objects.bulk_create(rows, batch_size=500, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0013_beaten_computers"),
    ]

    operations = [
        migrations.RunPython(count_earlier_wins, migrations.RunPython.noop),
    ]
