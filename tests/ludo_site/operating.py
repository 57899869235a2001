"""Running commands and making calls as an operator or a program would."""

import gzip
import html
import json
import re
import socket
import ssl
import subprocess
from contextlib import contextmanager

import httpx
from wsproto import ConnectionType, WSConnection, events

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

    def start_game_in_browser(self):
        """By the home page's form, which gives this caller a guest's session."""
        self.get("/")
        self.headers.update({"X-CSRFToken": self.cookies["csrftoken"], "Origin": str(self.base_url)})
        started = self.post("/games/new/", data={"mode": "one-opponent", "level": "easy"})
        return self.read({"id": started.headers["Location"].split("/")[-2]})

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


class PageSocket:
    """The WebSocket that this caller's page would open, on a connection that the test has made."""

    def __init__(self, connection, caller):
        self.connection, self.caller = connection, caller
        self.protocol = WSConnection(ConnectionType.CLIENT)
        self.events = self._events()
        cookies = "; ".join(f"{name}={value}" for name, value in caller.cookies.items())
        headers = [("Cookie", cookies), ("Origin", caller.headers.get("Origin", str(caller.base_url)))]
        headers += [("X-Forwarded-For", each) for each in caller.headers.get_list("X-Forwarded-For")]
        self._send(events.Request(caller.base_url.netloc.decode(), "/live/?gzip=1", extra_headers=headers))
        self.is_accepted = isinstance(next(self.events), events.AcceptConnection)

    def follow_board(self, game):
        """Returns once the server has sent the board as it stands."""
        assert self.is_accepted
        page = self.caller.get(f"/games/{game['id']}/").text
        token = html.unescape(re.search(r'data-live="(.*?)"', page)[1])
        self._send(events.TextMessage(json.dumps({"state": "looking", "parts": {token: ""}})))
        assert self.next_version() == game["version"]

    def next_version(self):
        """Of the next board that comes, or None if the server closes the connection properly."""
        data, heartbeats = b"", 0
        while True:
            event = next(self.events)
            if isinstance(event, events.CloseConnection):
                assert event.code != 1006, "the connection was cut"
                return None
            if isinstance(event, events.TextMessage):
                heartbeats += 1
                assert heartbeats < 6, "gave up waiting"
                self._send(events.TextMessage(""))
                continue
            data += event.data
            if event.message_finished:
                update = json.loads(gzip.decompress(data))
                assert "<svg" in update["html"]
                return int(update["stamp"])

    def _send(self, event):
        self.connection.sendall(self.protocol.send(event))

    def _events(self):
        while True:
            self.protocol.receive_data(self.connection.recv(65536) or None)
            yield from self.protocol.events()


@contextmanager
def page_socket(caller, authority=None, address="127.0.0.1"):
    """From this loopback address, and over TLS if the certificate of its `authority` is given."""
    connection = socket.create_connection(("127.0.0.1", caller.base_url.port), 60, (address, 0))
    if authority:
        tls = ssl.create_default_context(cafile=authority)
        connection = tls.wrap_socket(connection, server_hostname=caller.base_url.host)
    with connection:
        yield PageSocket(connection, caller)


def roll_on_the_page(browser, game):
    """As the board's own form does. Returns the game's new version."""
    form = {"version": game["version"]}
    browser.post(f"/games/{game['id']}/roll/", data=form, headers={"HX-Request": "true"}).raise_for_status()
    return game["version"] + 1
