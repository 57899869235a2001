"""Running commands and making calls as an operator or a program would."""

import json
import subprocess
from contextlib import contextmanager

import httpx

from stack.site import COMMAND
from tests.live import TLS, until

STAFF_SESSION = """
from django.test import Client
from accounts.models import User
client = Client()
client.force_login(User.objects.get_or_create(username="chief", is_staff=True, is_superuser=True)[0])
print(client.cookies["sessionid"].value)
"""


def run(environment, *arguments, **options):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=180, **options)


def succeed(environment, *arguments):
    done = run(environment, *arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout


def refusal(done):
    """The one line with which a command stopped."""
    assert done.returncode == 1, done.stdout + done.stderr
    (line,) = done.stderr.splitlines()
    return line


def in_shell(environment, code):
    return succeed(environment, "shell", "--verbosity=0", "--command", code).strip()


def log_entries(path):
    return [json.loads(line) for line in path.read_text().splitlines() if line.startswith("{")]


class Caller(httpx.Client):
    def __init__(self, url, verify=TLS, **options):
        super().__init__(base_url=url, trust_env=False, timeout=60, verify=verify, **options)

    def as_guest(self):
        token = self.post("/api/v1/guests/").raise_for_status().json()["token"]
        self.headers["Authorization"] = f"Bearer {token}"
        return self

    def new_game(self, mode="one-opponent"):
        return self.post("/api/v1/games/", json={"mode": mode}).raise_for_status().json()

    def read(self, game):
        return self.get(f"/api/v1/games/{game['id']}/").raise_for_status().json()

    def try_to_act(self, game):
        name, body = ("move", {"token": game["movable"][0]}) if game["die"] else ("roll", {})
        return self.post(f"/api/v1/games/{game['id']}/{name}/", json=body | {"version": game["version"]})

    def act(self, game):
        return self.try_to_act(game).raise_for_status().json()

    def finish_turn(self, game):
        while game["turn"] == 0:
            game = self.act(game)
        return game

    def wait_for_turn(self, game):
        return until(lambda: (seen := self.read(game))["turn"] != 1 and seen, 60)

    @contextmanager
    def versions(self, game):
        with self.stream("GET", f"/games/{game['id']}/events/") as stream:
            yield _versions(stream.raise_for_status())


def _versions(stream):
    heartbeats = 0
    for line in stream.iter_lines():
        heartbeats += line.startswith(":")
        assert heartbeats < 4, "gave up waiting"
        if line.startswith("data: "):
            heartbeats = 0
            yield int(line.removeprefix("data: "))
