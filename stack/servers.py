"""Throwaway PostgreSQL and Redis servers on loopback. Leaving a `with` block stops and deletes them."""

import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import psycopg
import redis

START_SECONDS = 120


class CannotStart(Exception):
    pass


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def postgres_folder() -> Path | None:
    """Where PostgreSQL's server programs are. Debian keeps them off the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    found = debian[-1] if debian else shutil.which("initdb")
    return Path(found).resolve().parent if found else None


class Server:
    """A program that can be started, stopped and started again."""

    stop_signal = signal.SIGTERM

    def __init__(self, command: Sequence[str | Path], log: Path | None, **options: Any) -> None:
        self.command, self.log, self.options = command, log, options
        self.process: subprocess.Popen[bytes] | None = None

    def is_ready(self) -> bool:
        raise NotImplementedError

    def launch(self) -> None:
        output = self.log.open("ab") if self.log else None
        # In a session of its own it misses the terminal's Ctrl-C, so that its owner can stop things in order.
        self.process = subprocess.Popen(
            self.command, stdout=output, stderr=output, start_new_session=True, **self.options
        )
        if output:
            output.close()

    def wait_until_ready(self) -> None:
        deadline = time.monotonic() + START_SECONDS
        while not self.is_ready():
            if not self.is_running() or time.monotonic() > deadline:
                said = self.log.read_text()[-2000:] if self.log else ""
                raise CannotStart(f"{type(self).__name__} did not start. {said}".strip())
            time.sleep(0.05)

    def start(self) -> None:
        self.launch()
        self.wait_until_ready()

    def is_running(self) -> bool:
        return self.process is not None and self.process.poll() is None

    def stop(self, how: signal.Signals | None = None) -> None:
        if self.process is None:
            return
        self.process.send_signal(how or self.stop_signal)
        try:
            self.process.wait(30)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()

    def close(self) -> None:
        self.stop()

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class Postgres(Server):
    stop_signal = signal.SIGINT

    def __init__(self, durable: bool = True) -> None:
        programs = postgres_folder()
        if programs is None:
            raise CannotStart("PostgreSQL is not installed: apt install postgresql")
        self.folder = Path(tempfile.mkdtemp(prefix="ludo-postgres-"))
        port, password = free_port(), secrets.token_hex(16)
        self.url = f"postgres://ludo:{password}@127.0.0.1:{port}/postgres"
        (self.folder / "password").write_text(password)
        options: dict[str, Any] = {"cwd": self.folder}
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            for path in (self.folder, self.folder / "password"):
                os.chown(path, nobody.pw_uid, nobody.pw_gid)
        flags = "-D data -U ludo --pwfile password -A scram-sha-256 -E UTF8 --no-locale --no-sync"
        subprocess.run(
            [programs / "initdb", *flags.split()], check=True, stdout=subprocess.DEVNULL, **options
        )
        flags = f"-D data -h 127.0.0.1 -p {port} --unix_socket_directories= --fsync={durable}"
        super().__init__([programs / "postgres", *flags.split()], self.folder / "log", **options)

    def is_ready(self) -> bool:
        try:
            psycopg.connect(self.url, connect_timeout=5).close()
        except psycopg.OperationalError:
            return False
        return True

    def new_database(self, encoding: str = "UTF8") -> str:
        """Make an empty database, and return its URL."""
        name = f"ludo_{secrets.token_hex(4)}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} ENCODING {encoding} TEMPLATE template0")
        return self.url.removesuffix("postgres") + name

    def close(self) -> None:
        self.stop()
        shutil.rmtree(self.folder)


class Redis(Server):
    def __init__(self) -> None:
        program = shutil.which("redis-server")
        if program is None:
            raise CannotStart("Redis is not installed: apt install redis-server")
        self.folder = Path(tempfile.mkdtemp(prefix="ludo-redis-"))
        port, password = free_port(), secrets.token_hex(16)
        self.url = f"redis://:{password}@127.0.0.1:{port}/0"
        self.client = redis.Redis.from_url(self.url, socket_timeout=5)
        (self.folder / "conf").write_text(f'bind 127.0.0.1\nport {port}\nrequirepass {password}\nsave ""\n')
        super().__init__([program, self.folder / "conf"], self.folder / "log", cwd=self.folder)

    def is_ready(self) -> bool:
        try:
            return bool(self.client.ping())
        except redis.RedisError:
            return False

    def close(self) -> None:
        self.client.close()
        self.stop()
        shutil.rmtree(self.folder)
