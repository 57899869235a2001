"""The site that a benchmark measures: one web process, with the floor beside its own views."""

import asyncio
import os
import secrets
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from benchmarks.harness import Run
from stack.servers import Postgres, Redis
from stack.site import COMMAND, ROOT, Web, Worker, connect, environment_with


@dataclass(frozen=True)
class Site:
    name: str
    source: Path
    port: int
    pid: int
    environment: dict[str, str]

    def processor_seconds(self) -> float:
        """Of the web process's threads, which on SQLite include its worker."""
        threads = Path(f"/proc/{self.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    def megabytes(self) -> float:
        pages = int(Path(f"/proc/{self.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 2**20

    def count(self, rows: str) -> int:
        with connect(self.environment) as database:
            return int(database.execute(f"SELECT COUNT(*) FROM {rows}").fetchone()[0])

    async def fill(self, function: str, *numbers: int) -> None:
        """Call a function of `filler` on this site's database."""
        code = f"import django; django.setup(); import filler; filler.{function}(*{numbers})"
        await asyncio.to_thread(
            subprocess.run, [sys.executable, "-c", code], env=self.environment, check=True
        )


async def start(run: Run, name: str = "this tree", source: Path = ROOT, **settings: str) -> Site:
    """On PostgreSQL it also has Redis and a worker."""
    folder = _scratch(run)
    environment = environment_with(
        # The floor always comes from this tree, and the rest from `source` alone.
        PYTHONPATH=f"{source}:{Path(__file__).parent}",
        PYTHONSAFEPATH="1",
        DJANGO_SETTINGS_MODULE="floor.settings",
        LUDO_DATA_DIR=str(folder),
        LUDO_RATE_LIMITS="off",
    )
    environment |= settings
    if run.database == "postgresql":
        environment["DATABASE_URL"] = run.cleanup.enter_context(Postgres()).url
        environment["REDIS_URL"] = run.cleanup.enter_context(Redis()).url
        environment["SECRET_KEY"] = secrets.token_hex(32)
    migrate = [*COMMAND, "migrate", "--run-syncdb", "--verbosity=0"]
    await asyncio.to_thread(subprocess.run, migrate, env=environment, check=True)
    if run.database == "postgresql":
        run.cleanup.enter_context(Worker(folder / "worker.log", environment))
    web = Web(folder / "web.log", environment)
    run.cleanup.callback(_show_errors, web.log)
    run.cleanup.callback(web.close)
    await asyncio.to_thread(web.start)
    assert web.process
    site = Site(name, source, web.port, web.process.pid, environment)
    # A new site first screens two days' dice, which would slow whatever is measured first.
    async with asyncio.timeout(300):
        while site.count("daily_day") < 2:
            await asyncio.sleep(0.2)
    return site


async def start_each(run: Run) -> list[Site]:
    """A site of this tree, and one of any source that it is compared with."""
    others = [start(run, run.against, source_of(run, run.against))] if run.against else []
    return await asyncio.gather(start(run), *others)


def _show_errors(log: Path) -> None:
    if "Traceback" in (said := log.read_text()):
        print(f"The site's log has an error:\n{said[said.index('Traceback') :][:8000]}", file=sys.stderr)


def source_of(run: Run, path_or_commit: str) -> Path:
    if Path(path_or_commit, "ludo_site").is_dir():
        return Path(path_or_commit).resolve()
    folder = _scratch(run)
    archive = subprocess.check_output(["git", "archive", path_or_commit], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    return folder


def _scratch(run: Run) -> Path:
    return Path(run.cleanup.enter_context(tempfile.TemporaryDirectory(prefix="ludo-benchmark-")))
