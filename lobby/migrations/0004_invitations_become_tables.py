from datetime import timedelta
from typing import Any

from django.db import migrations


def make_tables(apps: Any, schema_editor: Any) -> None:
    """Each invitation becomes a table for one duel after another, with the same code."""
    Table, Member, TableGame = (apps.get_model("lobby", name) for name in ("Table", "Member", "TableGame"))
    for invitation in apps.get_model("lobby", "Invitation").objects.all():
        has_played = invitation.game_id is not None
        table = Table.objects.create(
            code=invitation.id,
            seats=2,
            rules="duel",
            tokens=4,
            level="standard",
            turn_seconds=30,
            by_consent=True,
            game_id=invitation.game_id,
            games_started=int(has_played),
            used_at=invitation.expires_at,
        )
        if has_played:
            TableGame.objects.update_or_create(game_id=invitation.game_id, defaults={"table": table})
        for seat, user_id in enumerate(filter(None, [invitation.host_id, invitation.friend_id])):
            long_ago = invitation.expires_at - timedelta(days=1)
            Member.objects.create(
                table=table, user_id=user_id, seat=seat, ready=not has_played, seen_at=long_ago
            )


def move_presence(apps: Any, schema_editor: Any) -> None:
    Presence = apps.get_model("accounts", "Presence")
    members = apps.get_model("lobby", "Member").objects.values_list("user", "table", "seen_at")
    tickets = apps.get_model("lobby", "Ticket").objects.values_list("user", "seen_at")
    stays = [(user, f"table:{code}", seen_at + timedelta(seconds=15)) for user, code, seen_at in members]
    stays += [(user, "queue", seen_at + timedelta(seconds=6)) for user, seen_at in tickets]
    Presence.objects.bulk_create(
        (Presence(user_id=user, place=place, until=until) for user, place, until in stays), 500
    )


class Migration(migrations.Migration):
    dependencies = [("accounts", "0006_presence"), ("lobby", "0003_people_who_have_gone")]

    operations = [migrations.RunPython(make_tables), migrations.RunPython(move_presence)]
