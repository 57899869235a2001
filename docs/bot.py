"""A bot: `python3 docs/bot.py URL [CODE]` plays one quick game, or at the table with that code or link."""

import json
import sys
import time
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

site, headers = sys.argv[1].rstrip("/"), {"Content-Type": "application/json"}


def call(path: str, body: dict[str, Any] | None = None) -> Any:
    data = None if body is None else json.dumps(body).encode()
    try:
        return json.load(urlopen(Request(f"{site}/api/v1/{path}", data, headers)))
    except HTTPError as refusal:
        error = json.load(refusal)
        return error.get("game") or sys.exit(error["detail"])  # A game that has moved on comes with its 409.


def play(game_id: str) -> None:
    game = call(path := f"games/{game_id}/")
    while game["status"] == "playing":
        if game["turn"] not in game["you"]:
            with urlopen(f"{site}/{path}events/") as events:
                any(line.startswith(b"data:") and int(line[5:]) > game["version"] for line in events)
            game = call(path)
        elif game["die"] is None:
            game = call(f"{path}roll/", {"version": game["version"], "auto_move": True})
        else:
            tokens = game["seats"][game["moving"]]["tokens"]
            leader = max(game["movable"], key=lambda token: tokens[token])
            game = call(f"{path}move/", {"version": game["version"], "token": leader})
    winner = "nobody" if game["winner"] is None else game["seats"][game["winner"]]["colour"]
    print(f"{winner} won: {site}/{path}")


headers["Authorization"] = f"Bearer {call('guests/', {})['token']}"
if len(sys.argv) == 2:
    play(call("games/", {"mode": "quick", "level": "easy"})["id"])
else:
    path = f"tables/{''.join(sys.argv[2].split()).rstrip('/').rpartition('/')[2]}/"
    played = call(f"{path}sit/", {"name": "Example bot"})["game"]
    # It plays game after game, until its seat is freed or everyone else has left.
    while (table := call(path))["you"] is not None and sum(map(bool, table["seats"])) > 1:
        if table["game"] != played:
            play(played := table["game"])
        elif table["host"] == table["you"] and all(seat["present"] for seat in table["seats"] if seat):
            call(f"{path}start/", {})
        else:
            time.sleep(5)
    call(f"{path}leave/", {})
