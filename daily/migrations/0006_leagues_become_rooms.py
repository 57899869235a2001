"""Each league is copied to a room with the same id, so its months and log entries find the room."""

from typing import Any

from django.core.management.color import no_style
from django.db import migrations
from django.db.models import CharField
from django.db.models.functions import Cast

MODELS = {"league": "room", "formercode": "formercode", "membership": "membership"}
PERMISSIONS = {
    "view_league": ("view_room", "Can view room"),
    "close_league": ("close_room", "Can close and reopen a room"),
}


def copy_rows(apps: Any, schema_editor: Any) -> None:
    conversation = apps.get_model("chat", "Conversation")
    room = apps.get_model("rooms", "Room")
    for league in list(apps.get_model("daily", "League").objects.order_by("id").values()):
        room.objects.create(**league, conversation=conversation.objects.create(kind="room"))
    for name in ("FormerCode", "Membership"):
        model, rows = apps.get_model("rooms", name), apps.get_model("daily", name).objects.values()
        model.objects.bulk_create((model(room_id=row.pop("league_id"), **row) for row in rows), 1000)
    numbered = [room, apps.get_model("rooms", "Membership")]
    for statement in schema_editor.connection.ops.sequence_reset_sql(no_style(), numbered):
        schema_editor.execute(statement, None)


def move_permissions_and_log(apps: Any, schema_editor: Any) -> None:
    """Both point at a content type, so they follow when it is renamed."""
    types = apps.get_model("contenttypes", "ContentType").objects
    for old, new in MODELS.items():
        if types.filter(app_label="daily", model=old).exists():
            # It is there already if `rooms` was migrated by itself.
            types.filter(app_label="rooms", model=new).delete()
            types.filter(app_label="daily", model=old).update(app_label="rooms", model=new)
    of_rooms = {"content_type__app_label": "rooms", "content_type__model": "room"}
    permissions = apps.get_model("auth", "Permission").objects.filter(**of_rooms)
    for old, (codename, name) in PERMISSIONS.items():
        permissions.filter(codename=old).update(codename=codename, name=name)
    # A new room may get the id of a league that was deleted, and must not get its entries.
    kept = apps.get_model("rooms", "Room").objects.values(text=Cast("id", CharField()))
    entries = apps.get_model("admin", "LogEntry").objects.filter(**of_rooms)
    entries.exclude(object_id__in=kept).update(object_id=None)


class Migration(migrations.Migration):
    dependencies = [
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("auth", "0012_alter_user_first_name_max_length"),
        ("contenttypes", "0002_remove_content_type_name"),
        ("daily", "0005_no_database_defaults"),
        ("rooms", "0001_initial"),
    ]

    operations = [migrations.RunPython(copy_rows), migrations.RunPython(move_permissions_and_log)]
