"""People at the API who, like a browser, learn of others' moves only from the event stream."""

import random
import ssl
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise

import httpx

RETRY_SECONDS = 0.5
# Making one of these is slow, and httpx would make one for each client.
_TLS = ssl.create_default_context()


@dataclass(frozen=True)
class Action:
    """A roll (with no token) or a move, and the version that it makes."""

    game: str
    version: int
    token: int | None
    die: int | None


@dataclass
class Diary:
    games: list[str] = field(default_factory=list)
    acknowledged: list[Action] = field(default_factory=list)
    # Sent, with no answer or a 503, so they may or may not have happened.
    unanswered: list[Action] = field(default_factory=list)
    # When the game was seen to move on, and when that was because the computer had played.
    progress: list[float] = field(default_factory=list)
    replies: list[float] = field(default_factory=list)
    surprises: list[str] = field(default_factory=list)


class Player(threading.Thread):
    """Plays one game after another against the computer, turning to the next address when one fails."""

    def __init__(self, number, urls, think_seconds, on_acknowledged):
        super().__init__(daemon=True)
        self.urls, self.place = urls, number
        self.think_seconds, self.on_acknowledged = think_seconds, on_acknowledged
        self.random = random.Random(number)
        self.client = httpx.Client(trust_env=False, timeout=30, verify=_TLS)
        self.diary = Diary()
        self.stopping = threading.Event()
        self.news = threading.Condition()
        self.announced = {}

    def run(self):
        try:
            self.client.headers["Authorization"] = "Bearer " + self.insist("POST", "guests/")["token"]
            while True:
                self.play(self.insist("POST", "games/", {"mode": "one-opponent"}))
        except Stopped:
            pass
        except Exception as error:
            self.diary.surprises.append(repr(error))

    def play(self, game):
        self.diary.games.append(game["id"])
        threading.Thread(target=self.listen, args=[game["id"]], daemon=True).start()
        while game["status"] == "playing":
            newer = self.act(game) if game["turn"] == 0 else self.wait_for_reply(game)
            if newer["version"] > game["version"]:
                self.diary.progress.append(time.monotonic())
            game = newer

    def act(self, game):
        self.pause(self.random.uniform(0.5, 1.5) * self.think_seconds)
        token = self.random.choice(game["movable"]) if game["die"] else None
        name, body = ("roll", {}) if token is None else ("move", {"token": token})
        while True:
            answer = self.call("POST", f"games/{game['id']}/{name}/", body | {"version": game["version"]})
            if answer is not None:
                break
            self.diary.unanswered.append(Action(game["id"], game["version"] + 1, token, game["die"]))
        if "game" in answer:
            return answer["game"]
        action = Action(game["id"], answer["version"], token, game["die"] or answer["die"])
        self.diary.acknowledged.append(action)
        self.on_acknowledged(action)
        return answer

    def wait_for_reply(self, game):
        with self.news:
            self.news.wait_for(
                lambda: self.announced.get(game["id"], 0) > game["version"] or self.stopping.is_set()
            )
        newer = self.insist("GET", f"games/{game['id']}/")
        self.diary.replies.append(time.monotonic())
        return newer

    def listen(self, game_id):
        """Like an EventSource. It uses another process than the actions do, where there is another."""
        place = self.place
        while self.diary.games[-1] == game_id and not self.stopping.is_set():
            place += 1
            url = f"{self.urls[place % len(self.urls)]}/games/{game_id}/events/"
            with suppress(httpx.TransportError), self.client.stream("GET", url, timeout=None) as stream:
                for line in stream.iter_lines():
                    if self.diary.games[-1] != game_id:
                        return
                    if line.startswith("data: "):
                        with self.news:
                            self.announced[game_id] = int(line.removeprefix("data: "))
                            self.news.notify()
            self.stopping.wait(RETRY_SECONDS)

    def call(self, method, path, body=None):
        """The answer's JSON; or None, after a pause, if the site is down."""
        self.pause(0)
        try:
            answer = self.client.request(
                method, f"{self.urls[self.place % len(self.urls)]}/api/v1/{path}", json=body
            )
        except httpx.TransportError:
            self.place += 1
        else:
            if answer.status_code in (200, 201, 409):
                return answer.json()
            assert answer.status_code == 503, f"{answer.status_code} for {path}: {answer.text[:200]}"
            assert "Retry-After" in answer.headers
        self.pause(RETRY_SECONDS)
        return None

    def insist(self, *request):
        while (answer := self.call(*request)) is None:
            pass
        return answer

    def pause(self, seconds):
        if self.stopping.wait(seconds):
            raise Stopped

    def stop(self):
        self.stopping.set()
        with self.news:
            self.news.notify()


class Stopped(Exception):
    pass


class Crowd:
    """A context manager that has `size` games going from its start to its end."""

    def __init__(self, urls, size, think_seconds):
        self.on_acknowledged = lambda action: None
        self.players = [
            Player(number, urls, think_seconds, lambda action: self.on_acknowledged(action))
            for number in range(size)
        ]
        self.diaries = [player.diary for player in self.players]

    def __enter__(self):
        for player in self.players:
            player.start()
        return self

    def __exit__(self, *exception):
        for player in self.players:
            player.stop()
        for player in self.players:
            player.join(60)

    def longest_stall(self, since, patience=90):
        """Wait until each game has had a person's action and then the computer's reply, both after `since`.

        Returns the longest that any game stood still meanwhile, thinking time included.
        """

        def has_gone_round(diary):
            return sum(moment > since for moment in diary.replies[-2:]) == 2

        while not all(map(has_gone_round, self.diaries)):
            assert not self.surprises(), self.surprises()
            stuck = [diary.games[-1:] for diary in self.diaries if not has_gone_round(diary)]
            assert time.monotonic() < since + patience, f"these games never went on: {stuck}"
            time.sleep(0.05)
        stalls = []
        for diary in self.diaries:
            moments = [since, *(moment for moment in diary.progress if moment > since)]
            stalls += [later - earlier for earlier, later in pairwise(moments)]
        return max(stalls)

    def surprises(self):
        return [surprise for diary in self.diaries for surprise in diary.surprises]

    def acknowledged(self):
        return sum(len(diary.acknowledged) for diary in self.diaries)
