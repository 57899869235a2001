"""Programs play a whole tournament on a local stack, while workers and web processes are killed."""

import json
import random
import signal
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from itertools import count

import httpx

from stack.site import Stack
from tests.faults.players import SHORT_RULES
from tests.live import TLS
from tests.ludo_site.operating import in_shell

POLL_SECONDS = 2
LONGEST_SECONDS = 1800
STORED = """
import json
from games.models import Seat
from tournaments.models import MatchPlayer
fields = "round", "match__number", "entrant__user__username", "match__game", "place"
drawn = MatchPlayer.objects.values_list(*fields)
print(json.dumps([list(drawn), list(Seat.objects.values_list("user__username", "game"))]))
"""


@dataclass
class Report:
    rounds: int
    games: int
    kills: int
    seconds: float


class Program:
    """A guest at the API, who turns to the other web process when one fails."""

    def __init__(self, number, urls, deadline):
        self.urls, self.place, self.deadline = urls, number, deadline
        self.random = random.Random(number)
        self.client = httpx.Client(trust_env=False, timeout=30, verify=TLS)
        guest = self.call("POST", "guests/")
        self.name, self.client.headers["Authorization"] = guest["name"], f"Bearer {guest['token']}"
        self.played = []

    @property
    def url(self):
        return self.urls[self.place % len(self.urls)]

    def call(self, method, path, body=None):
        while True:
            assert time.monotonic() < self.deadline, "gave up waiting"
            with suppress(httpx.TransportError):
                answer = self.client.request(method, f"{self.url}/api/v1/{path}", json=body)
                if answer.status_code == 409:
                    return answer.json()["game"]
                if answer.status_code != 503:
                    return answer.raise_for_status().json()
            self.place += 1
            time.sleep(0.3)

    def take_part(self, path):
        while (tournament := self.call("GET", path))["status"] != "finished":
            if tournament["game"]:
                self.play(tournament["game"])
            else:
                time.sleep(POLL_SECONDS)

    def play(self, game_id):
        self.played.append(game_id)
        game = self.call("GET", path := f"games/{game_id}/")
        while game["status"] == "playing":
            if game["turn"] not in game["you"]:
                self.wait_for_a_change(game)
                game = self.call("GET", path)
            elif game["die"] is None:
                game = self.call("POST", f"{path}roll/", {"version": game["version"], "auto_move": True})
            else:
                token = self.random.choice(game["movable"])
                game = self.call("POST", f"{path}move/", {"version": game["version"], "token": token})

    def wait_for_a_change(self, game):
        address = f"{self.url}/games/{game['id']}/events/"
        with suppress(httpx.TransportError), self.client.stream("GET", address) as events:
            any(line.startswith("data:") and int(line[5:]) > game["version"] for line in events.iter_lines())


def run(entrants, format, seats):
    with Stack() as stack, ThreadPoolExecutor(entrants) as pool:
        began, urls = time.monotonic(), [web.url for web in stack.webs]
        host, *programs = (Program(number, urls, began + LONGEST_SECONDS) for number in range(entrants + 1))
        terms = {"name": "Programs", "format": format, "seats": seats, "turn_seconds": 60, **SHORT_RULES}
        path = f"tournaments/{host.call('POST', 'tournaments/', terms)['code']}/"
        for program in programs:
            program.call("POST", f"{path}join/")
        playing = [pool.submit(program.take_part, path) for program in programs]
        try:
            host.call("POST", f"{path}start/")
            finished, kills = _break_things(stack, host, path, playing)
            for each in playing:
                each.result()
        finally:
            for program in programs:
                program.deadline = 0
        drawn, seated = json.loads(in_shell(stack.environment, STORED))
        logs = [process.log.read_text() for process in (*stack.webs, *stack.workers)]
    assert not [log for log in logs if "deadlock" in log or "IntegrityError" in log]
    _check(finished, programs, drawn, seated)
    return Report(len(finished["rounds"]), sum(map(len, finished["rounds"])), kills, time.monotonic() - began)


def _break_things(stack, host, path, playing):
    """Kill a worker and a web process as each round is drawn, and again as its games start."""
    kills, seen = count(), None
    while (tournament := host.call("GET", path))["status"] != "finished":
        for failed in (each for each in playing if each.done()):
            failed.result()
        stage = len(tournament["rounds"]), any(tournament["rounds"][-1:])
        if stage != seen:
            seen, turn = stage, next(kills) % 2
            print(f"Round {stage[0]} {'has begun' if stage[1] else 'is drawn'}: killing.", flush=True)
            victims = stack.workers[turn], stack.webs[turn]
            for process in victims:
                process.stop(signal.SIGKILL)
            for process in victims:
                process.launch()
            for process in victims:
                process.wait_until_ready()
        time.sleep(0.2)
    return tournament, next(kills)


def _check(finished, programs, drawn, seated):
    assert len(finished["rounds"]) == finished["planned_rounds"]
    assert sorted(row["name"] for row in finished["standings"]) == sorted(each.name for each in programs)
    assert set(Counter((number, name) for number, _table, name, _game, _place in drawn).values()) == {1}
    # No game exists but those of the draws, and each program played just its own, in order.
    assert sorted(seated) == sorted([name, game] for _number, _table, name, game, _place in drawn if game)
    for program in programs:
        own = [game for _number, _table, name, game, _place in sorted(drawn) if name == program.name and game]
        assert list(dict.fromkeys(program.played)) == own
    assert all(place for *_match, place in drawn), "someone lost by not coming, or on time"
    expected = {program.name for program in programs}
    for number, games in enumerate(finished["rounds"], 1):
        rows = [row for row in drawn if row[0] == number]
        assert {name for _number, _table, name, _game, _place in rows} == expected
        assert sorted(games) == sorted({game for *_match, game, _place in rows if game})
        if finished["format"] == "knockout":
            sizes = Counter(table for _number, table, *_rest in rows)
            expected = {
                name for _number, table, name, _game, place in rows if place <= 1 + (sizes[table] > 2)
            }
