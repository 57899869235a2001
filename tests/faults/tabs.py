"""A game's page in a browser, which does what live/connection.js and games/connection.js do."""

import html
import json
import re
import secrets
from contextlib import closing, suppress
from copy import copy
from urllib.parse import urlsplit

import websocket

LONGEST_SILENCE = 23


class Tab:
    """It learns of others' moves only from its WebSocket. `news` is notified of each new board."""

    def __init__(self, game_id, markup, news):
        self.game_id, self.news, self.id = game_id, news, secrets.token_hex(5)
        self.token = html.unescape(re.search(r'data-live="([^"]*)"', markup)[1])
        self.socket, self.had_gap = None, False
        # While an action is on its way, the boards that have come meanwhile.
        self.held = None
        self.game = self._game_in(markup)
        self.opened_at = self.game["version"]
        # The number, seat and die of each step that it has played out since.
        self.shown = []

    def as_it_stands(self):
        """A copy, which later boards leave alone."""
        with self.news:
            tab = copy(self)
            tab.shown = list(self.shown)
        return tab

    def listen(self, url, cookies, is_wanted):
        """Until the connection is lost, or no longer wanted."""
        cookie = "; ".join(f"{name}={value}" for name, value in cookies.items())
        address = f"ws://{urlsplit(url).netloc}/live/?page={self.id}"
        with (
            suppress(OSError, websocket.WebSocketException),
            closing(websocket.create_connection(address, LONGEST_SILENCE, cookie=cookie)) as self.socket,
        ):
            self._report()
            while is_wanted():
                kind, message = self.socket.recv_data()
                if kind == websocket.ABNF.OPCODE_CLOSE:
                    break
                if message:
                    self._show(json.loads(message))
                else:
                    self.socket.send("")
        self.socket, self.had_gap = None, True

    def post(self, send):
        """`send` gives the markup of the answer, or None. Returns the game in that."""
        with self.news:
            self.held = []
        markup = send()
        with self.news:
            held, self.held = self.held, None
            if markup is None:
                # The action may have got through, and a page is not sent what its own answer holds.
                self.had_gap = True
                self._report()
                return None
            for each in (markup, *held):
                self._receive(each)
        return self._game_in(markup)

    def _report(self):
        stamp = f"{self.game['version']}{'?' if self.had_gap else ''}"
        if socket := self.socket:
            with suppress(OSError, websocket.WebSocketException):
                socket.send(json.dumps({"state": "looking", "parts": {self.token: stamp}}))

    def _show(self, update):
        assert not update["go"], update
        with self.news:
            self.had_gap = False
            if self.held is None:
                self._receive(update["html"])
            else:
                self.held.append(update["html"])

    def _receive(self, markup):
        game, had = self._game_in(markup), self.game["version"]
        if game["version"] > had:
            new = [step for step in game["steps"] if step["version"] > had]
            self.shown += [(step["number"], step["seat"], step["die"]) for step in new]
            self.game = game
            self.news.notify()

    def _game_in(self, markup):
        """The board's script, with what else a player reads from the API."""
        script = json.loads(html.unescape(re.search(r'data-script="([^"]*)"', markup)[1]))
        return script | {
            "id": self.game_id,
            "status": "finished" if script["turn"] is None else "playing",
            "seats": [{"left": seat in script["away"]} for seat in range(4)],
            "movable": [int(token) for token in re.findall(r'value="(\d)"[^>]* data-route', markup)],
        }
