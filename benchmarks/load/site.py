"""The site that the benchmarks measure, and its database."""

import secrets
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

import psycopg

from stack.servers import Postgres, Redis
from stack.site import COMMAND, Web, Worker, environment_with


def start(started: ExitStack, database: str, **settings: str) -> tuple[Web, dict[str, str]]:
    """One web process: with its embedded worker on SQLite, and with Redis and a worker on PostgreSQL."""
    # So that being stopped also stops the site.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    folder = Path(started.enter_context(tempfile.TemporaryDirectory(prefix="ludo-load-")))
    environment = environment_with(LUDO_DATA_DIR=str(folder), LUDO_RATE_LIMITS="off", **settings)
    if database == "postgresql":
        environment["DATABASE_URL"] = started.enter_context(Postgres()).url
        environment["REDIS_URL"] = started.enter_context(Redis()).url
        environment["SECRET_KEY"] = secrets.token_hex(32)
    subprocess.run([*COMMAND, "migrate", "--run-syncdb", "--verbosity=0"], env=environment, check=True)
    if database == "postgresql":
        started.enter_context(Worker(folder / "worker.log", environment))
    web = started.enter_context(Web(folder / "web.log", environment))
    # A new site first screens two days' dice, which would slow whatever is measured first.
    deadline = time.monotonic() + 120
    while count(environment, "daily_day") < 2:
        assert time.monotonic() < deadline, web.log.read_text()
        time.sleep(0.2)
    return web, environment


def fill(environment: dict[str, str], games: int, *options: str) -> None:
    command = [sys.executable, "-m", "benchmarks.load.filler", str(games), *options]
    subprocess.run(command, env={"DJANGO_SETTINGS_MODULE": "ludo_site.settings"} | environment, check=True)


def count(environment: dict[str, str], rows: str) -> int:
    with closing(_connect(environment)) as database:
        return int(database.execute(f"SELECT COUNT(*) FROM {rows}").fetchone()[0])


def restart_clocks(environment: dict[str, str]) -> None:
    """Record a delay since the first game began, so that every running clock has its whole time again."""
    with closing(_connect(environment)) as database:
        database.execute(
            "INSERT INTO games_delay (game, began, ended)"
            " SELECT '', (SELECT MIN(created_at) FROM games_game), last_beat FROM games_uptime"
        )


def _connect(environment: dict[str, str]) -> Any:
    if "DATABASE_URL" in environment:
        return psycopg.connect(environment["DATABASE_URL"], autocommit=True)
    return sqlite3.connect(f"{environment['LUDO_DATA_DIR']}/ludo.sqlite3", 60, isolation_level=None)
