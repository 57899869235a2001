import argparse
import asyncio
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from benchmarks.load import measures, site
from ludo_site.server import web_server

MEASURES = ["actions", "throughput", "duel", "table", "analysis", "streams", "growth"]


def connections(pid: int, environment: dict[str, str]) -> int:
    if "DATABASE_URL" not in environment:
        return sum(file.resolve().suffix == ".sqlite3" for file in Path(f"/proc/{pid}/fd").iterdir())
    return site.count(environment, "pg_stat_activity WHERE datname IS NOT NULL")


def run(database: str, wanted: list[str], games: int) -> None:
    with ExitStack() as started:
        web, environment = site.start(
            started, database, DJANGO_SETTINGS_MODULE="benchmarks.load.floor.settings"
        )
        assert web.process
        port, pid = web.port, web.process.pid
        steps = {
            "actions": lambda: measures.actions(port),
            "throughput": lambda: measures.throughput(port),
            "duel": lambda: measures.duel(port),
            "table": lambda: measures.table(port),
            "analysis": lambda: measures.beside_analysis(port),
            "streams": lambda: measures.idle_streams(port, pid, partial(connections, pid, environment)),
            "growth": lambda: measures.growth(port, partial(site.fill, environment, games), games),
        }
        for name in wanted:
            for what, figure, target in asyncio.run(steps[name]()):
                print(f"{database:<11} {what:<36} {figure:<42} target: {target}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Measure the site beside a small Django view, on loopback.")
    parser.add_argument(
        "--database", nargs="+", choices=["sqlite", "postgresql"], default=["sqlite", "postgresql"]
    )
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=MEASURES)
    parser.add_argument(
        "--games", type=int, default=1_000_000, help="how many to store for the growth measure"
    )
    arguments = parser.parse_args()
    web_server.allow_many_streams()
    for each in arguments.database:
        run(each, arguments.only, arguments.games)
