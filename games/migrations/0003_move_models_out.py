"""The lobby and study apps take these models over. Their tables stay as they are."""

from django.db import migrations

MOVED = ["Ticket", "Invitation", "Rematch", "Rating", "RatingChange", "Review"]


class Migration(migrations.Migration):
    dependencies = [("games", "0002_matchmaking")]

    operations = [
        migrations.SeparateDatabaseAndState(state_operations=[migrations.DeleteModel(name) for name in MOVED])
    ]
