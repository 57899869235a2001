import gzip
import json
import pty
import subprocess
import sys
import time

import pytest
from django.conf import settings
from django.contrib.auth.models import Group
from django.db import connection
from django.utils import timezone

from accounts import tokens
from daily.models import Attempt, Day, close_of
from daily.services import attempts, days, grading
from games.engine.rules import CLASSIC
from games.engine.state import from_text
from games.services import actions
from lobby.services import pairing, queue
from stack.servers import Postgres
from stack.site import Web, environment_with
from study.services import positions, puzzles
from tests import starting
from tests.faults import audit
from tests.faults.players import Crowd
from tests.games.playing import play_to_the_end
from tests.live import ROOT, Site
from tests.lobby.sitting import table_of
from tests.ludo_site.operating import Caller, in_shell, refusal, run, succeed

pytestmark = pytest.mark.live

# Every value of every model, read through the ORM, which is not how a backup reads them back.
EVERY_ROW = """
import json
from django.apps import apps
def shown(value):
    return json.dumps(value, sort_keys=True) if isinstance(value, dict | list) else repr(value)
for model in apps.get_models(include_auto_created=True):
    for row in model._base_manager.values_list():
        print(model._meta.label, *map(shown, row))
"""


def every_row(environment):
    return set(in_shell(environment, EVERY_ROW).splitlines())


def new_site(folder, **settings):
    return environment_with(LUDO_DATA_DIR=str(folder), **settings)


@pytest.fixture
def old(transactional_db, tmp_path):
    """The environment of the site whose database the test's own ORM calls use."""
    return Site(tmp_path / "unused.log").environment


@pytest.fixture
def history(old, owner, other, stranger):
    owner.groups.add(Group.objects.create(name="Friends “\\ \N{GAME DIE}"))
    date = days.today()
    day = Day.objects.create(
        date=date, number=1, dice=starting.new_dice(reveal_at=close_of(date)), level_version=1
    )
    play_to_the_end(attempts.play(owner, day)[0])
    grading.grade(Attempt.objects.get().id)
    actions.resign(attempts.play(other, day)[0], other)
    play_to_the_end(pairing.start(pairing.duel(owner, other)).id)
    table_of(owner)
    puzzle = puzzles.progress_of(owner).next_puzzle()
    puzzles.answer(owner, puzzle, puzzle.best)
    positions.play_on(
        stranger, positions.LinkedPosition(from_text(CLASSIC, "4,9/1,2 0 0"), 3), 0, "easy", True
    )
    queue.join(stranger)
    owner.last_login = timezone.now().replace(microsecond=123456)
    owner.save(update_fields=["last_login"])
    return starting.against_computers(owner, "one-opponent").game


@pytest.mark.sqlite
def test_the_move_to_postgres_keeps_every_row_and_play_goes_on(
    has_servers, old, history, owner, client, tmp_path
):
    token, file = tokens.issue(owner, "bot"), tmp_path / "ludo.jsonl.gz"
    client.force_login(owner)
    board = client.get("/api/v1/daily/today/leaderboard/").json()
    succeed(old, "backup", file)
    with Postgres(durable=False) as postgres:
        new = new_site(tmp_path / "new", DATABASE_URL=postgres.url)
        assert run(new, "restore", file).stderr == ""
        rows = every_row(old)
        assert every_row(new) == rows
        kinds = {"accounts.User", "games.Step", "games.DiceSequence", "lobby.Rating", "daily.Attempt"}
        kinds |= {"study.Puzzle", "study.PuzzleAnswer"}
        assert kinds <= {row.split()[0] for row in rows}
        with Web(tmp_path / "web.log", new) as web:
            browser = Caller(web.url, cookies={"sessionid": client.cookies["sessionid"].value})
            assert browser.get("/api/v1/daily/today/leaderboard/").json() == board
            assert board["me"] and board["count"] == 2  # noqa: PT018
            bot = Caller(web.url, headers={"Authorization": f"Bearer {token}"})
            bot.wait_for_turn(bot.finish_turn(bot.read({"id": history.id})))
            assert Caller(web.url).as_guest().new_game()
        audit.check_logs(*audit.read(new))


def test_a_backup_taken_during_play_restores_whole(site, tmp_path):
    file, new = tmp_path / "ludo.jsonl.gz", new_site(tmp_path / "new")
    with Crowd([site.url], 4, think_seconds=0.02) as crowd:
        crowd.longest_stall(time.monotonic())
        before = [action for diary in crowd.diaries for action in diary.acknowledged]
        succeed(site.environment, "backup", file)
        assert crowd.acknowledged() > len(before)
    assert crowd.surprises() == []
    assert file.stat().st_mode & 0o077 == 0
    succeed(new, "restore", file)
    games, steps = audit.read(new)
    audit.check_logs(games, steps)
    assert all(games[action.game].version >= action.version for action in before)


@pytest.mark.sqlite
def test_a_restore_refuses_damaged_files_and_sites_in_use_and_changes_nothing(old, owner, tmp_path):
    file, bad, new = tmp_path / "ludo.jsonl.gz", tmp_path / "bad", new_site(tmp_path / "new")
    succeed(old, "backup", file)
    header, *lines = gzip.decompress(file.read_bytes()).splitlines(keepends=True)
    from_the_future = json.loads(header)
    from_the_future["migrations"].append(["games", "9999_teleports"])
    for content, complaint in [
        (b"hello", "damaged"),
        (file.read_bytes()[:-6], "damaged"),
        (gzip.compress(b"".join([header, *lines[:-1]])), "damaged"),
        (b"".join([header, *lines[:-1]]), "damaged"),
        (gzip.compress(json.dumps(from_the_future).encode()), "newer"),
    ]:
        bad.write_bytes(content)
        assert complaint in refusal(run(new, "restore", bad))
    assert "already has players" in refusal(run(old, "restore", file))
    # As a browser may save it.
    bad.write_bytes(gzip.decompress(file.read_bytes()))
    succeed(new, "restore", bad)
    assert every_row(new) == every_row(old)


@pytest.mark.sqlite
def test_a_dash_is_standard_output_or_input_and_never_a_file_or_a_terminal(
    old, owner, prepared_folder, tmp_path
):
    # A site that is given a key keeps the generated one from the backup, so that sessions go on.
    folder = prepared_folder()
    new = new_site(folder, SECRET_KEY="0123456789abcdef" * 4)
    backup = [sys.executable, ROOT / "manage.py", "backup", "-"]
    with subprocess.Popen(backup, env=old, cwd=tmp_path, stdout=subprocess.PIPE) as writer:
        restored = run(new, "restore", "-", stdin=writer.stdout)
    assert (writer.returncode, restored.returncode, restored.stderr) == (0, 0, "")
    assert every_row(new) == every_row(old)
    assert not (tmp_path / "-").exists()
    assert (folder / "secret-key").read_text() == settings.SECRET_KEY
    ours, terminal = pty.openpty()
    with open(ours), open(terminal):
        done = subprocess.run(
            backup, env=old, stdout=terminal, stderr=subprocess.PIPE, text=True, timeout=180
        )
    assert "terminal" in done.stderr


@pytest.mark.sqlite
def test_a_restore_warns_unless_it_has_the_old_site_s_key(old, prepared_folder, tmp_path):
    file, first, second = tmp_path / "ludo.jsonl.gz", "abcdefgh" * 4, "12345678" * 4
    succeed(old | {"SECRET_KEY": first}, "backup", file)
    new = new_site(prepared_folder(), SECRET_KEY=second)
    assert "SECRET_KEY_FALLBACKS" in run(new, "restore", file).stderr
    assert run(new | {"SECRET_KEY_FALLBACKS": first}, "restore", file).stderr == ""


@pytest.mark.sqlite
def test_a_backup_to_a_link_replaces_the_file_that_it_points_at(old, tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "file")
    succeed(old, "backup", tmp_path / "link")
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "file").stat().st_size


@pytest.mark.sqlite
def test_a_backup_never_overwrites_another_kind_of_file(old):
    assert "left alone" in refusal(run(old, "backup", connection.settings_dict["NAME"]))


def test_a_backup_from_an_older_version_restores_and_is_migrated(tmp_path):
    file, old, new = tmp_path / "ludo.jsonl.gz", new_site(tmp_path / "old"), new_site(tmp_path / "new")
    succeed(old, "migrate", "accounts", "0001")
    succeed(old, "backup", file)
    succeed(new, "restore", file)
    assert audit.read(new) == ({}, {})
