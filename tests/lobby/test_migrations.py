import subprocess
import sys

import pytest

from stack.site import environment_with

# The site's own commands would first bring the database up to date.
SCRIPT = """
import django
django.setup()
from datetime import timedelta
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from lobby.models import Table
from lobby.services import seating, table_games, tables

old = MigrationExecutor(connection).migrate([("lobby", "0003_people_who_have_gone")]).apps
User, Invitation = old.get_model("accounts", "User"), old.get_model("lobby", "Invitation")
ada, bram = (User.objects.create(username=name, name_key=name) for name in ("ada", "bram"))
game = old.get_model("games", "Game").objects.create(
    rules="duel", ending="void", position="-1,-1,-1,-1/-1,-1,-1,-1 0 0"
)
expires_at = timezone.now() + timedelta(hours=1)
Invitation.objects.create(id="open", host=ada, expires_at=expires_at)
Invitation.objects.create(id="played", host=bram, friend=ada, game=game, expires_at=expires_at)
old.get_model("lobby", "Table").objects.create(code="private", seats=2, rules="duel", tokens=4)
call_command("migrate", verbosity=0)

for code in ("open", "played"):
    found = seating.read(code)
    print([each and (each.called, each.ready, each.is_present) for each in found.by_seat])
print(table_games.code_of(game.id), Table.objects.get(game=game.id).games_started)
host, friend = (member.user for member in reversed(found.members))
tables.attend("open", host)
tables.sit("open", friend)
begun = seating.find("open").game
print(begun.origin_key, begun.turn_seconds, begun.rated)
print(seating.find("private").conversation.kind, seating.find("open").conversation)
"""


@pytest.mark.slow
@pytest.mark.sqlite
def test_invitations_become_tables_that_still_start_their_duels_and_private_tables_get_chats(tmp_path):
    environment = environment_with(LUDO_DATA_DIR=str(tmp_path), DJANGO_SETTINGS_MODULE="ludo_site.settings")
    printed = subprocess.check_output([sys.executable, "-c", SCRIPT], env=environment, text=True)
    assert printed.splitlines() == [
        "[('ada', True, False), None]",
        "[('bram', False, False), ('ada', False, False)]",
        "played 1",
        "online-duel 30 True",
        "table None",
    ]
