from django.db import migrations


class Migration(migrations.Migration):
    """Apart from the last, since PostgreSQL alters no table whose rows changed in the same transaction."""

    dependencies = [("lobby", "0004_invitations_become_tables")]

    operations = [
        migrations.DeleteModel("Invitation"),
        migrations.DeleteModel("Rematch"),
        migrations.RemoveIndex("ticket", "ticket_waiting"),
        migrations.RemoveField("ticket", "seen_at"),
        migrations.RemoveField("member", "seen_at"),
    ]
