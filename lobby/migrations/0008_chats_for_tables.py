from typing import Any

from django.db import migrations


def give_chats(apps: Any, schema_editor: Any) -> None:
    Table, Conversation = apps.get_model("lobby", "Table"), apps.get_model("chat", "Conversation")
    tables = list(Table.objects.filter(by_consent=False, conversation=None).only("pk"))
    chats = Conversation.objects.bulk_create([Conversation(kind="table") for _table in tables], 500)
    for table, chat in zip(tables, chats, strict=True):
        table.conversation = chat
    Table.objects.bulk_update(tables, ["conversation"], 500)


class Migration(migrations.Migration):
    dependencies = [("lobby", "0007_rooms_and_slow_tables")]

    operations = [migrations.RunPython(give_chats, migrations.RunPython.noop)]
