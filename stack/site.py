"""PostgreSQL, Redis, web processes and workers on loopback, with data that goes when they do."""

import os
import secrets
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, Self

import psycopg

from stack.servers import Postgres, Redis, Server, free_port

ROOT = Path(__file__).resolve().parents[1]
COMMAND = [sys.executable, "-m", "ludo_site"]


def environment_with(**settings: str) -> dict[str, str]:
    """This process's environment, less whatever would point a site at the developer's own services."""
    ours = ("LUDO_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL", "SECRET_KEY", "WEB_CONCURRENCY")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return kept | {"PYTHONPATH": str(ROOT), "HOST": "127.0.0.1"} | settings


def connect(environment: Mapping[str, str]) -> closing[Any]:
    """A plain connection to the database of the site that has this environment."""
    if "DATABASE_URL" in environment:
        return closing(psycopg.connect(environment["DATABASE_URL"], autocommit=True))
    return closing(sqlite3.connect(f"{environment['LUDO_DATA_DIR']}/ludo.sqlite3", 60, isolation_level=None))


class SiteProcess(Server):
    """A `ludo-site` command, which is ready once it has printed all of `ready_lines`."""

    ready_lines: tuple[str, ...]
    log: Path

    def __init__(self, name: str, log: Path, environment: Mapping[str, str]) -> None:
        super().__init__([*COMMAND, name], log, env=environment)
        self.said_before = 0

    def launch(self) -> None:
        self.said_before = self.log.stat().st_size if self.log.exists() else 0
        super().launch()

    def is_ready(self) -> bool:
        said = self.log.read_bytes()[self.said_before :].decode(errors="replace")
        return all(line in said for line in self.ready_lines)


class Web(SiteProcess):
    ready_lines = ("Ludo is at",)

    def __init__(self, log: Path, environment: Mapping[str, str], port: int = 0) -> None:
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        super().__init__("serve", log, {**environment, "PORT": str(self.port)})


class Worker(SiteProcess):
    ready_lines = tuple(f"Working on the queue {queue}" for queue in ("turns", "grades", "slow"))

    def __init__(self, log: Path, environment: Mapping[str, str]) -> None:
        super().__init__("worker", log, environment)


class Stack:
    """A context manager. There is one web process for each of `ports`, where 0 takes any that is free."""

    def __init__(self, ports: Sequence[int] = (0, 0), workers: int = 2, **settings: str) -> None:
        self.ports, self.worker_count, self.settings = ports, workers, settings

    def __enter__(self) -> Self:
        with ExitStack() as started:
            self.folder = Path(started.enter_context(tempfile.TemporaryDirectory(prefix="ludo-stack-")))
            self.redis = started.enter_context(Redis())
            self.postgres = started.enter_context(Postgres())
            self.environment = environment_with(
                DATABASE_URL=self.postgres.url,
                REDIS_URL=self.redis.url,
                SECRET_KEY=secrets.token_hex(32),
                LUDO_DATA_DIR=str(self.folder),
                **self.settings,
            )
            subprocess.run([*COMMAND, "migrate", "--verbosity=0"], env=self.environment, check=True)
            self.webs = [
                Web(self.folder / f"web-{number}.log", self.environment, port)
                for number, port in enumerate(self.ports)
            ]
            self.workers = [
                Worker(self.folder / f"worker-{number}.log", self.environment)
                for number in range(self.worker_count)
            ]
            for process in (*self.workers, *self.webs):
                started.callback(process.close)
                process.launch()
            for process in (*self.workers, *self.webs):
                process.wait_until_ready()
            self._started = started.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self._started.close()
