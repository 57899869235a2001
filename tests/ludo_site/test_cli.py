import json
import os
import re
import secrets
import signal
import socket
import subprocess
import sys

import pytest

from stack.site import Web, environment_with
from tests.live import ROOT, free_port
from tests.ludo_site.operating import Caller, in_shell, page_socket, refusal, run, succeed

pytestmark = pytest.mark.live


@pytest.fixture
def fresh(tmp_path):
    return environment_with(LUDO_DATA_DIR=str(tmp_path / "data"), PORT="0")


@pytest.fixture
def unwritable(fresh):
    # Permissions do not stop root, but nobody can make a folder inside a file.
    return fresh | {"LUDO_DATA_DIR": "/dev/null/ludo"}


def test_a_taken_port_gets_one_line(fresh):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = refusal(run(fresh | {"PORT": str(port)}, "serve"))
    assert line == f"Port {port} is already in use: set PORT to another."


def test_an_unwritable_data_folder_gets_one_line(unwritable):
    assert "LUDO_DATA_DIR" in refusal(run(unwritable, "serve"))


def test_a_damaged_database_gets_one_line(fresh, tmp_path):
    (tmp_path / "ludo.sqlite3").write_text("not a database, " * 100)
    assert "in LUDO_DATA_DIR" in refusal(run(fresh | {"LUDO_DATA_DIR": str(tmp_path)}, "serve"))


def test_a_database_that_does_not_answer_gets_one_line_without_its_password(fresh):
    line = refusal(run(fresh | {"DATABASE_URL": f"postgres://a:hunter2@127.0.0.1:{free_port()}/b"}, "serve"))
    assert "DATABASE_URL" in line
    assert "hunter2" not in line


def test_a_worker_without_redis_gets_one_line(fresh):
    assert "REDIS_URL" in refusal(run(fresh, "worker"))


def test_verify_and_advise_need_no_data_folder(unwritable, tmp_path):
    question = {"rules": "classic", "tokens": [[4, -1], [28, 9]], "turn": 0, "sixes": 0, "die": 3}
    answer = run(unwritable, "advise", input=json.dumps(question | {"level": "master"}))
    assert json.loads(answer.stdout)["token"] == 0
    record = {"format": 1, "rules": "classic", "colours": ["blue", "gold"], "tokens": 4, "steps": []}
    (tmp_path / "record").write_text(json.dumps(record | dict.fromkeys(["winner", "ending", "dice"])))
    assert "dice were not checked" in succeed(unwritable, "verify", tmp_path / "record")


def test_createsuperuser_works_first_and_makes_a_private_database_that_waits_for_the_disk(fresh, tmp_path):
    (tmp_path / "data").mkdir(0o755)
    environment = fresh | {"DJANGO_SUPERUSER_PASSWORD": "a long password"}
    succeed(environment, "createsuperuser", "--noinput", "--username", "chief", "--email", "c@ludo.example")
    code = "from accounts.models import User; print(User.objects.get(is_superuser=True).username)\n"
    code += (
        "from django.db import connection as c; print(*c.cursor().execute('PRAGMA synchronous').fetchone())"
    )
    full = "2"
    assert in_shell(fresh, code).split() == ["chief", full]
    assert (tmp_path / "data/ludo.sqlite3").stat().st_mode & 0o077 == 0


def test_check_deploy_is_clean_for_https_and_complains_of_limits_left_off(fresh):
    public = fresh | {"LUDO_SITE_URL": "https://ludo.example", "SECRET_KEY": secrets.token_hex(32)}
    assert "LUDO_PROXY_COUNT" in refusal(run(public, "serve"))
    public["LUDO_PROXY_COUNT"] = "1"
    # The two are Django's wishes for HSTS on subdomains and for preloading.
    assert "no issues (2 silenced)" in succeed(public, "check", "--deploy")
    assert "LUDO_RATE_LIMITS" in run(public | {"LUDO_RATE_LIMITS": "off"}, "check", "--deploy").stderr
    assert "LUDO_PROXY_COUNT" in run(public | {"LUDO_PROXY_COUNT": "0"}, "check", "--deploy").stderr


def test_after_an_upgrade_the_new_static_files_replace_the_old(fresh, prepared_folder, tmp_path):
    fresh["LUDO_DATA_DIR"] = str(prepared_folder())

    def stylesheet(web):
        return re.search(r'"(/static/site/site\.\w+\.css)"', Caller(web.url).get("/").text)[1]

    with Web(tmp_path / "log", fresh) as old:
        old_sheet = stylesheet(old)
    (tmp_path / "static/site").mkdir(parents=True)
    (tmp_path / "static/site/site.css").write_text("body { color: teal }")
    # A package's files may be older than the copies that were collected.
    os.utime(tmp_path / "static/site/site.css", (0, 0))
    (tmp_path / "upgraded.py").write_text(
        f"from ludo_site.settings import *\nSTATICFILES_DIRS = [{str(tmp_path / 'static')!r}]"
    )
    upgraded = {"DJANGO_SETTINGS_MODULE": "upgraded", "PYTHONPATH": f"{ROOT}:{tmp_path}"}
    with Web(tmp_path / "log", fresh | upgraded) as new:
        assert Caller(new.url).get(stylesheet(new)).text == "body { color: teal }"
        assert Caller(new.url).get(old_sheet).status_code == 404


def test_bin_run_explains_an_old_python(tmp_path):
    old = tmp_path / "python"
    old.write_text('#!/bin/sh\n[ "$1" = --version ] && echo Python 3.9.2\n')
    old.chmod(0o755)
    environment = {"PATH": os.defpath, "PYTHON": str(old), "LUDO_VENV": str(tmp_path / "venv")}
    line = refusal(subprocess.run([ROOT / "bin/run"], env=environment, capture_output=True, text=True))
    assert "Python 3.11 or later" in line
    assert "3.9.2" in line


def test_bin_run_explains_a_folder_that_it_cannot_install_into():
    environment = {"PATH": os.defpath, "PYTHON": sys.executable, "LUDO_VENV": "/dev/null/venv"}
    done = subprocess.run([ROOT / "bin/run"], env=environment, capture_output=True, text=True)
    assert "LUDO_VENV" in refusal(done)


def test_processes_can_start_at_once_on_a_new_folder_and_stop_cleanly_with_streams_open(fresh, tmp_path):
    webs = [Web(tmp_path / f"{number}.log", fresh) for number in range(2)]
    try:
        for web in webs:
            web.launch()
        for web in webs:
            web.wait_until_ready()
        with Caller(webs[0].url) as browser:
            browser.get("/")
            form = {"mode": "quick", "level": "easy", "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
            assert browser.post("/games/new/", data=form).is_redirect
            # The session is signed with the generated secret, so it holds only if both have the same one.
            (game,) = browser.get(f"{webs[1].url}/api/v1/games/").json()["results"]
        for web, how in zip(webs, [signal.SIGINT, signal.SIGTERM], strict=True):
            with Caller(web.url) as caller, caller.versions(game) as versions, page_socket(caller) as page:
                assert next(versions) == game["version"]
                page.follow_board(game)
                web.stop(how)
                assert page.next_version() is None
                # A stream that was cut, rather than ended, would raise here.
                assert list(versions) == []
            assert web.process.returncode == 0
            assert web.log.read_text() == f"Ludo is at {web.url}/\n"
    finally:
        for web in webs:
            web.stop()
    assert (tmp_path / "data/secret-key").stat().st_mode & 0o077 == 0
