from datetime import timedelta
from typing import Any

from django.db import migrations


def move_presence(apps: Any, schema_editor: Any) -> None:
    Presence = apps.get_model("accounts", "Presence")
    entrants = apps.get_model("tournaments", "Entrant").objects.exclude(user=None)
    stays = [
        Presence(user_id=user, place=f"tournament:{code}", until=seen_at + timedelta(seconds=15))
        for user, code, seen_at in entrants.values_list("user", "tournament", "seen_at")
    ]
    Presence.objects.bulk_create(stays, 500)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0006_presence"), ("tournaments", "0002_entrant_rank")]

    operations = [migrations.RunPython(move_presence), migrations.RemoveField("entrant", "seen_at")]
