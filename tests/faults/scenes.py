"""The faults. Each breaks something, leaves it broken for a while, and returns once it is back."""

import signal
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

from celery import Celery

from stack.site import Stack, Web, environment_with
from tests.faults import audit
from tests.faults.players import Crowd
from tests.live import until


@dataclass(frozen=True)
class Plan:
    games: int = 50
    rounds: int = 3
    down_seconds: float = 4
    think_seconds: float = 0.6

    @property
    def tables(self):
        """How many of the games are played at tables."""
        return self.games // 10


@dataclass
class Report:
    # For each fault, the longest that any game stood still after each return.
    stalls: dict[str, list[float]] = field(default_factory=dict)
    games: int = 0
    actions: int = 0
    steps: int = 0
    shown_steps: int = 0
    table_games: int = 0
    table_wins: int = 0


def kill(process, plan):
    process.stop(signal.SIGKILL)
    time.sleep(plan.down_seconds)
    process.start()


def kill_a_worker(stack, crowd, plan, turn):
    kill(stack.workers[turn % 2], plan)


def kill_a_web_process(stack, crowd, plan, turn):
    kill(stack.webs[turn % 2], plan)


def stop_redis(stack, crowd, plan, turn):
    stack.redis.stop()
    before = crowd.acknowledged()
    time.sleep(plan.down_seconds)
    until(lambda: crowd.acknowledged() > before)
    stack.redis.start()


def flush_redis(stack, crowd, plan, turn):
    end = time.monotonic() + plan.down_seconds
    while time.monotonic() < end:
        stack.redis.client.flushall()
        time.sleep(0.005)


def restart_postgres(stack, crowd, plan, turn):
    # SIGQUIT is PostgreSQL's immediate shutdown, after which it recovers as from a crash.
    stack.postgres.stop(signal.SIGINT if turn % 2 else signal.SIGQUIT)
    time.sleep(plan.down_seconds)
    stack.postgres.start()


def deliver_tasks_twice(stack, crowd, plan, turn):
    doubled = []
    with Celery(broker=stack.redis.url, set_as_current=False) as sender:

        def again(action):
            sender.send_task("games.tasks.wake", [action.game, action.version], queue="turns")

        # The copies race the site's own messages to two workers.
        crowd.on_acknowledged = lambda action: doubled.append(again(action))
        time.sleep(plan.down_seconds)
        until(lambda: len(doubled) >= plan.games)
        crowd.on_acknowledged = lambda action: None


def kill_the_embedded_process(web, crowd, plan, turn):
    kill(web, plan)


STACK_FAULTS = [
    kill_a_worker,
    kill_a_web_process,
    stop_redis,
    flush_redis,
    restart_postgres,
    deliver_tasks_twice,
]


def on_the_stack(plan, report):
    with Stack(LUDO_RATE_LIMITS="on") as stack:
        _play_through(STACK_FAULTS, stack, [web.url for web in stack.webs], stack.environment, plan, report)


def on_the_embedded_site(plan, report):
    with tempfile.TemporaryDirectory(prefix="ludo-faults-") as folder:
        environment = environment_with(LUDO_DATA_DIR=folder)
        with Web(Path(folder, "web.log"), environment) as web:
            _play_through([kill_the_embedded_process], web, [web.url], environment, plan, report)


def _play_through(faults, site, urls, environment, plan, report):
    with Crowd(urls, plan.games, plan.think_seconds, plan.tables) as crowd:
        crowd.longest_stall(time.monotonic())
        for turn in range(plan.rounds):
            for fault in faults:
                fault(site, crowd, plan, turn)
                stall = crowd.longest_stall(time.monotonic())
                report.stalls.setdefault(fault.__name__.replace("_", " "), []).append(stall)
        # The first table's first game is soon resigned, so even a short run has a win and a second game.
        until(lambda: crowd.surprises() or all(len(party.seen) > 1 for party in crowd.parties[:1]), 90)
    assert not crowd.surprises(), crowd.surprises()
    # Computers and clocks play on, so a page could show a step that is stored after the database is read.
    tabs = [tab.as_it_stands() for diary in crowd.diaries for tab in diary.tabs]
    games, steps = audit.read(environment)
    audit.check_logs(games, steps)
    audit.check_actions(games, steps, crowd.diaries)
    audit.check_pages(steps, tabs)
    report.shown_steps += sum(len(tab.shown) for tab in tabs)
    tables = audit.read_tables(environment)
    audit.check_starts(tables, crowd.parties)
    audit.check_wins(tables)
    report.table_games += sum(len(table.games) for table in tables.values())
    report.table_wins += sum(sum(table.wins.values()) for table in tables.values())
    report.games += len(games)
    report.actions += crowd.acknowledged()
    report.steps += sum(map(len, steps.values()))
