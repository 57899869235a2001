"""Schemathesis drives the real site from its own OpenAPI description."""

import subprocess
import sys

import pytest
from django.core.management import call_command

from accounts import tokens
from lobby.services import seating
from tests.games.playing import rig
from tests.guards import world as worlds
from tests.live import ROOT, until
from tests.lobby import sitting
from tests.ludo_site.operating import Caller

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
CONFIG = """
[dictionaries.games]
values = ["{solo}", "{duel}", "{played}", "{daily}", "{done}"]
[dictionaries.days]
values = ["today", "{today}", "{tomorrow}"]
[dictionaries.codes]
values = ["{league}"]
[parameters]
"path.code" = {{ dictionary = "codes", probability = 0.5 }}
"path.game_id" = {{ dictionary = "games", probability = 0.9 }}
"path.day" = {{ dictionary = "days", probability = 0.7 }}
"""


def test_the_description_is_valid_and_needs_no_guesses(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yaml")
    assert "/api/v1/games/{game_id}/roll/" in (tmp_path / "schema.yaml").read_text()


# PostgreSQL refuses more than SQLite does, such as a NUL in text.
@pytest.mark.postgres
@pytest.mark.live
def test_no_request_gets_a_500_or_an_answer_outside_the_description(site, owner, other, tmp_path):
    (tmp_path / "schemathesis.toml").write_text(CONFIG.format(**worlds.build(owner, other).places))
    options = f"--checks {CHECKS} --phases coverage,fuzzing --max-examples 15 --seed 1 --no-color"
    options += " --suppress-health-check all --request-timeout 60"
    header = f"Authorization: Bearer {tokens.issue(owner, 'schemathesis')}"
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{site.url}/api/v1/schema/", "-H", header]
    run = subprocess.run([*command, *options.split()], cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr


@pytest.mark.live
@pytest.mark.sqlite
def test_the_bot_of_the_docs_plays_a_whole_game(site):
    run = subprocess.run([sys.executable, ROOT / "docs/bot.py", site.url], capture_output=True, text=True)
    assert " won: " in run.stdout, run.stderr


@pytest.mark.live
@pytest.mark.sqlite
def test_the_bot_of_the_docs_plays_at_a_table_from_its_link_and_leaves_when_alone(site, owner):
    code = sitting.table_of(owner, seats=2, tokens=2)
    host = Caller(site.url, headers={"Authorization": f"Bearer {tokens.issue(owner, 'host')}"})
    command = [sys.executable, ROOT / "docs/bot.py", site.url, f"{site.url}/tables/{code}/"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as bot:
        try:
            until(lambda: len(seating.read(code).seated) == 2)
            game = {"id": rig(sitting.start(code), 2, 1, 2, 2, position="-1,-1/54,55 0 0").game.id}
            while (game := host.wait_for_turn(game))["status"] == "playing":
                host.act(game)
            assert [member.wins for member in seating.read(code).seated] == [0, 1]
            host.post(f"/api/v1/tables/{code}/leave/").raise_for_status()
            assert bot.communicate(timeout=60)[0].startswith("gold won: ")
        finally:
            bot.kill()
    assert (bot.returncode, seating.read(code).members) == (0, [])
