"""What people stored with an earlier version still opens whole. Add to these files; never remake them."""

from pathlib import Path

import pytest

from ludo_site.server.local.stack import environment_with
from tests.ludo_site.operating import in_shell, succeed

HERE = Path(__file__).parent
COUNT_AND_AUDIT = """
from accounts.models import User
from daily.models import Attempt
from games.models import Game, Step
from games.services import audit, loading
faults = {audit.fault(loading.load(game.id)) for game in Game.objects.all()}
print(*(model.objects.count() for model in (User, Game, Step, Attempt)), faults)
"""


def test_a_record_of_format_1_verifies():
    assert "Every die comes from the seed" in succeed(
        environment_with(), "verify", HERE / "record-format-1.json"
    )


@pytest.mark.sqlite
def test_a_site_of_version_0_1_restores_and_every_game_replays(tmp_path):
    environment = environment_with(LUDO_DATA_DIR=str(tmp_path))
    succeed(environment, "restore", HERE / "site-0.1.jsonl.gz")
    assert in_shell(environment, COUNT_AND_AUDIT) == "6 8 323 3 {''}"
