"""What people stored with an earlier version still opens whole. Add to these files; never remake them."""

from contextlib import ExitStack
from pathlib import Path

import pytest

from stack.servers import Postgres
from stack.site import environment_with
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
# In that backup every game but two is running, and a link is open. The test goes back to that day.
PLAY_ON = """
import json
from collections import Counter
from django.test import Client
from accounts.models import User
from games.models import Game
from games.services import actions, audit, loading
from lobby.models import Rating, Table
from ludo_site.server.web import static_files
from players.services import deletion, export
from study.models import Review
from tests.games.playing import play_to_the_end
static_files.collect()
ada, client = User.objects.get(username="ada"), Client(SERVER_NAME="localhost")
client.force_login(ada)
print(sorted(Counter(Game.objects.values_list("origin_key", "rated")).items()))
exported = json.loads("".join(export.as_json(ada)))
print(Rating.objects.count(), Review.objects.count(), len(exported["games"]))
links = [f"/invite/{code}/" for code in Table.objects.values_list("code", flat=True)]
pages = ["/", "/games/", "/players/ada/", *links, *(f"/games/{game['id']}/" for game in exported["games"])]
print({client.get(page, follow=True).status_code for page in pages}, Table.objects.count())
running = Game.objects.filter(ending="", expires_at=None).exclude(dice=None)
print([str(play_to_the_end(game.id).game.ending) for game in running])
local = Game.objects.get(dice=None)
print(actions.move(local.id, local.seats.first().user, local.version, 0).state.tokens[0])
print({audit.fault(loading.load(game.id)) for game in Game.objects.all()})
for user in User.objects.all():
    deletion.erase(user)
print(Game.objects.count())
"""


@pytest.mark.parametrize("number", [1, 2, 3])
def test_a_record_of_each_format_verifies(number):
    assert "Every die comes from the seed" in succeed(
        environment_with(), "verify", HERE / f"record-format-{number}.json"
    )


@pytest.mark.sqlite
def test_a_site_of_version_0_1_restores_and_every_game_replays(tmp_path):
    environment = environment_with(LUDO_DATA_DIR=str(tmp_path))
    succeed(environment, "restore", HERE / "site-0.1.jsonl.gz")
    assert in_shell(environment, COUNT_AND_AUDIT) == "6 8 323 3 {''}"


@pytest.mark.sqlite
@pytest.mark.parametrize("database", ["SQLite", "PostgreSQL"])
def test_the_running_games_and_open_links_of_version_0_1_play_on(tmp_path, request, database):
    environment = environment_with(LUDO_DATA_DIR=str(tmp_path))
    with ExitStack() as started:
        if database == "PostgreSQL":
            request.getfixturevalue("has_servers")
            environment["DATABASE_URL"] = started.enter_context(Postgres(durable=False)).url
        succeed(environment, "restore", HERE / "site-0.1-running.jsonl.gz")
        script = f"import time_machine\ntime_machine.travel('2026-12-26 12:00+00:00').start()\n{PLAY_ON}"
        origins, rows, pages, endings, moved, faults, left = in_shell(
            environment, f"exec({script!r}, {{}})"
        ).splitlines()
    unrated = dict.fromkeys(["archive", "classic", "duel", "local", "one-opponent", "quick"], 1) | {
        "daily": 2
    }
    expected = {(origin, False): games for origin, games in unrated.items()} | {("online-duel", True): 2}
    assert origins == str(sorted(expected.items()))
    assert (rows, pages, endings) == ("2 2 6", "{200} 2", str(["home"] * 6))
    assert (moved, faults, left) == ("(2, -1)", "{''}", "0")


@pytest.mark.sqlite
@pytest.mark.parametrize("database", ["SQLite", "PostgreSQL"])
def test_a_site_of_version_0_2_keeps_its_results_and_plays_on(tmp_path, request, database):
    environment = environment_with(LUDO_DATA_DIR=str(tmp_path))
    with ExitStack() as started:
        if database == "PostgreSQL":
            request.getfixturevalue("has_servers")
            environment["DATABASE_URL"] = started.enter_context(Postgres(durable=False)).url
        succeed(environment, "restore", HERE / "site-0.2.jsonl.gz")
        script = "from tests.stored import using_0_2; using_0_2.check()"
        assert in_shell(environment, script) == "checked"
