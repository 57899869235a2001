"""A visitor to a running site, and their tabs' live connections, with no browser."""

import gzip
import html
import json
import re
import secrets

import websocket

from tests.ludo_site.operating import Caller
from tests.parts import parts_of


class Closed(Exception):
    pass


class Visitor(Caller):
    """With a session, as a browser has. They become a guest at their first action."""

    def __init__(self, url, **options):
        super().__init__(url, event_hooks={"request": [self._add_token]}, **options)
        self.tabs = []
        if not self.cookies:
            self.get("/accounts/login/")

    def _add_token(self, request):
        request.headers["X-CSRFToken"] = self.cookies.get("csrftoken", "")

    def as_guest(self):
        self.post("/games/new/", data={"mode": "one-opponent"})
        return self

    def call(self, path, **body):
        return self.post(f"/api/v1/{path}/", json=body).raise_for_status().json()

    def open(self, path, **options):
        """A tab on this page, which follows all that the page does."""
        page = self.get(path).raise_for_status()
        parts = parts_of(page)
        if board := re.search(r'data-live="(.*?)"', page.text):
            parts[html.unescape(board[1])] = str(script_in(page.text)["version"])
        self.tabs.append(Tab(self, parts, **options))
        return self.tabs[-1]

    def close(self):
        for tab in self.tabs:
            tab.close()
        super().close()


class Tab:
    def __init__(self, visitor, parts, query="", **options):
        self.visitor, self.parts, self.query, self.options = visitor, parts, query, options
        self.id = secrets.token_hex(5)
        self.connect()

    def connect(self):
        url = self.visitor.base_url
        self.socket = websocket.create_connection(
            f"ws://{url.host}:{url.port}/live/?page={self.id}{self.query}",
            cookie="; ".join(f"{name}={value}" for name, value in self.visitor.cookies.items()),
            timeout=60,
            http_no_proxy=["*"],
            **self.options,
        )
        self.report()

    def report(self, state="looking"):
        self.socket.send(json.dumps({"state": state, "parts": self.parts}))

    def next(self, part=None):
        """The next update, or the next to this part. Raises Closed."""
        for _message in range(12):
            opcode, data = self.socket.recv_data()
            if opcode == websocket.ABNF.OPCODE_CLOSE:
                raise Closed
            if not data:
                self.socket.send("")
                continue
            update = json.loads(gzip.decompress(data) if self.query == "&gzip=1" else data)
            for token in self.parts:
                if "stamp" in update and re.split("[ :]", token)[0] == update["part"]:
                    self.parts[token] = update["stamp"]
            if part in (None, update["part"]):
                return update
        raise AssertionError(f"gave up waiting for {part}")

    def board_at(self, version, part="board"):
        """The script of each board that comes, up to this version's."""
        scripts = [script_in(self.next(part)["html"])]
        while scripts[-1]["version"] < version:
            scripts.append(script_in(self.next(part)["html"]))
        return scripts

    def close(self):
        self.socket.shutdown()


def script_in(markup):
    return json.loads(html.unescape(re.search(r'data-script="(.*?)"', markup)[1]))


def seat_at_a_table(host, *guests):
    """Returns the table's code."""
    code = host.call("tables", seats=max(2, 1 + len(guests)))["code"]
    for guest in guests:
        guest.call(f"tables/{code}/sit")
    return code


def play(players, game_id, actions=1):
    """Whoever is in turn rolls or moves, through the API. Returns the game."""
    game = players[0].read({"id": game_id})
    for _action in range(actions):
        game = players[game["turn"]].act(game)
    return game
