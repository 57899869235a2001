import argparse
import asyncio
import resource
import secrets
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import psycopg

from benchmarks.load import measures
from ludo_site.server.local.servers import Postgres, Redis
from ludo_site.server.local.stack import COMMAND, Web, Worker, environment_with

MEASURES = ["actions", "throughput", "duel", "streams", "growth"]


def start(started: ExitStack, database: str) -> tuple[Web, dict[str, str]]:
    """One web process: with its embedded worker on SQLite, and with Redis and a worker on PostgreSQL."""
    folder = Path(started.enter_context(tempfile.TemporaryDirectory(prefix="ludo-load-")))
    environment = environment_with(
        DJANGO_SETTINGS_MODULE="benchmarks.load.floor.settings",
        LUDO_DATA_DIR=str(folder),
        LUDO_RATE_LIMITS="off",
    )
    if database == "postgresql":
        environment["DATABASE_URL"] = started.enter_context(Postgres()).url
        environment["REDIS_URL"] = started.enter_context(Redis()).url
        environment["SECRET_KEY"] = secrets.token_hex(32)
    subprocess.run([*COMMAND, "migrate", "--run-syncdb", "--verbosity=0"], env=environment, check=True)
    if database == "postgresql":
        started.enter_context(Worker(folder / "worker.log", environment))
    return started.enter_context(Web(folder / "web.log", environment)), environment


def connections(pid: int, environment: dict[str, str]) -> int:
    if "DATABASE_URL" not in environment:
        return sum(file.resolve().suffix == ".sqlite3" for file in Path(f"/proc/{pid}/fd").iterdir())
    with psycopg.connect(environment["DATABASE_URL"]) as server:
        return len(server.execute("SELECT 1 FROM pg_stat_activity WHERE datname IS NOT NULL").fetchall())


def run(database: str, wanted: list[str], games: int) -> None:
    with ExitStack() as started:
        web, environment = start(started, database)
        assert web.process
        port, pid = web.port, web.process.pid
        filler = [sys.executable, "-m", "benchmarks.load.filler", str(games)]
        fill: Callable[[], object] = partial(subprocess.run, filler, env=environment, check=True)
        steps = {
            "actions": lambda: measures.actions(port),
            "throughput": lambda: measures.throughput(port),
            "duel": lambda: measures.duel(port),
            "streams": lambda: measures.idle_streams(port, pid, partial(connections, pid, environment)),
            "growth": lambda: measures.growth(port, fill, games),
        }
        for name in wanted:
            for what, figure, target in asyncio.run(steps[name]()):
                print(f"{database:<11} {what:<36} {figure:<42} target: {target}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Measure the site beside a bare Django view, on loopback.")
    parser.add_argument(
        "--database", nargs="+", choices=["sqlite", "postgresql"], default=["sqlite", "postgresql"]
    )
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=MEASURES)
    parser.add_argument(
        "--games", type=int, default=1_000_000, help="how many to store for the growth measure"
    )
    arguments = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    for each in arguments.database:
        run(each, arguments.only, arguments.games)
