"""A bot that plays one quick game: `python docs/bot.py http://127.0.0.1:8000`."""

import json
import sys
import time
from typing import Any
from urllib.request import Request, urlopen

headers = {"Content-Type": "application/json"}


def call(path: str, body: dict[str, Any] | None = None) -> Any:
    data = None if body is None else json.dumps(body).encode()
    with urlopen(Request(f"{sys.argv[1]}/api/v1/{path}", data, headers)) as answer:
        return json.load(answer)


headers["Authorization"] = f"Bearer {call('guests/', {})['token']}"
game = call("games/", {"mode": "quick", "level": "easy"})
path = f"games/{game['id']}/"

while game["status"] == "playing":
    if game["turn"] not in game["you"]:
        time.sleep(0.05)
        game = call(path)
    elif game["die"] is None:
        game = call(f"{path}roll/", {"version": game["version"], "auto_move": True})
    else:
        tokens = game["seats"][game["turn"]]["tokens"]
        leader = max(game["movable"], key=lambda token: tokens[token])
        game = call(f"{path}move/", {"version": game["version"], "token": leader})

print(f"{game['seats'][game['winner']]['colour']} won: {sys.argv[1]}/{path}review/")
