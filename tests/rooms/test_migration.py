import subprocess
import sys

import pytest

from tests.stored.test_stored import environment

__all__ = ["environment"]


@pytest.mark.slow
@pytest.mark.sqlite
def test_every_row_right_and_log_entry_of_a_league_becomes_its_rooms(environment):
    # The site's own commands would first bring the database up to date.
    command = [sys.executable, "-c", "import django; django.setup(); import tests.rooms.migrating"]
    settings = {"DJANGO_SETTINGS_MODULE": "ludo_site.settings"}
    assert subprocess.check_output(command, env=environment | settings, text=True) == "migrated\n"
