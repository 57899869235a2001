"""What people stored with an earlier version still opens whole. Add to these files; never remake them."""

import gzip
import json
from collections import Counter
from itertools import takewhile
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
FACTS = """
import json
from games.models import Game, Seat
columns = ["id", "origin_key", "rated", "turn_seconds", "first_captures", "missed_turns"]
games = Game.objects.values_list(*columns)
print(json.dumps([sorted(games), sorted(Seat.objects.values_list("id", "level", "level_version"))]))
"""
FIRST_ORIGINS = {"classic", "one-opponent", "quick", "duel", "local", "daily", "archive", "online-duel"}


@pytest.fixture(params=["SQLite", "PostgreSQL"])
def environment(tmp_path, request):
    """Of an empty site."""
    environment = environment_with(LUDO_DATA_DIR=str(tmp_path / "data"))
    if request.param == "SQLite":
        yield environment
    else:
        request.getfixturevalue("has_servers")
        with Postgres(durable=False) as server:
            yield environment | {"DATABASE_URL": server.url}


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
def test_the_running_games_and_open_links_of_version_0_1_play_on(environment):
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
def test_a_site_of_version_0_2_keeps_its_results_and_plays_on(environment):
    succeed(environment, "restore", HERE / "site-0.2.jsonl.gz")
    script = "from tests.stored import using_0_2; using_0_2.check()"
    assert in_shell(environment, script) == "checked"


@pytest.mark.sqlite
def test_games_that_version_0_1_stored_in_the_tables_of_0_2_get_the_facts_that_it_left_out(
    environment, tmp_path
):
    """The two could run at once. Such rows are made from those of 0.2, which give the right values."""
    lines = list(map(json.loads, gzip.decompress((HERE / "site-0.2.jsonl.gz").read_bytes()).splitlines()))
    games, seats = rows_of("games_game", lines), rows_of("games_seat", lines)
    sizes = Counter(seat["game_id"] for seat, _row in seats)
    right_games = sorted(
        [
            *(game[name] for name in ("id", "origin_key", "rated")),
            game["turn_seconds"] if game["has_clock"] else None,
            game["first_captures"],
            game["missed_turns"] or [0] * sizes[game["id"]],
        ]
        for game, _row in games
    )
    right_seats = sorted([seat["id"], seat["level"], seat["level_version"]] for seat, _row in seats)

    old = {game["id"] for game, _row in games if game["origin_key"] in FIRST_ORIGINS and not game["house"]}
    assert {"daily", "online-duel"} < {game["origin_key"] for game, _row in games if game["id"] in old}
    for game, row in games:
        if game["id"] in old:
            row[:] = (
                game | {"origin_key": "", "rated": True, "turn_seconds": 30, "first_captures": None}
            ).values()
    for seat, row in seats:
        if seat["game_id"] in old:
            row[:] = (seat | {"level": "", "level_version": None}).values()
    backup = tmp_path / "mixed.jsonl"
    backup.write_text("".join(json.dumps(line) + "\n" for line in lines))

    succeed(environment, "restore", backup)
    assert json.loads(in_shell(environment, FACTS)) == [right_games, right_seats]


def rows_of(table, lines):
    """Each row by its columns' names, beside the line that holds it."""
    at = next(at for at, line in enumerate(lines) if isinstance(line, dict) and line.get("table") == table)
    rows = takewhile(lambda line: isinstance(line, list), lines[at + 1 :])
    return [(dict(zip(lines[at]["fields"], row, strict=True)), row) for row in rows]
