"""Simulated people: bots at the API, and pages. They learn of others' moves only from a live connection."""

import random
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import cycle, islice, pairwise

import httpx

from tests.faults.tabs import Tab
from tests.live import TLS

RETRY_SECONDS = 0.5
TABLE_POLL_SECONDS = 1
# How many people sit at each kind of table, and its terms. Any empty seat goes to a computer.
TABLES = [
    (2, {"seats": 2, "turn_seconds": 60}),
    (3, {"seats": 4, "turn_seconds": None}),
    (4, {"seats": 4, "turn_seconds": 60}),
    (2, {"seats": 2, "turn_seconds": None}),
]
SHORT_RULES = {"tokens": 2, "house": {"entry": "any", "head_start": 2, "goal": 1}}
ACTIONS_BEFORE_RESIGNING = 2


@dataclass(frozen=True)
class Action:
    """A roll (with no token) or a move, and the version that it makes."""

    game: str
    version: int
    token: int | None
    die: int | None


@dataclass
class Diary:
    # By game, in the order of play: the player's seat, and the version after which they resigned.
    seats: dict[str, int] = field(default_factory=dict)
    resigned: dict[str, int] = field(default_factory=dict)
    acknowledged: list[Action] = field(default_factory=list)
    # Sent, with no answer or a 503, so they may or may not have happened.
    unanswered: list[Action] = field(default_factory=list)
    # When the game was seen to move on, and when that was because another had played.
    progress: list[float] = field(default_factory=list)
    replies: list[float] = field(default_factory=list)
    surprises: list[str] = field(default_factory=list)
    tabs: list[Tab] = field(default_factory=list)


class Player(threading.Thread):
    """Plays one game after another against the computer, turning to the next address when one fails."""

    def __init__(self, number, urls, think_seconds, on_acknowledged, all_have_a_game):
        super().__init__(daemon=True)
        self.urls, self.place = urls, number
        self.think_seconds, self.on_acknowledged = think_seconds, on_acknowledged
        self.all_have_a_game = all_have_a_game
        self.random = random.Random(number)
        self.client = httpx.Client(trust_env=False, timeout=30, verify=TLS)
        self.diary = Diary()
        self.stopping = threading.Event()
        self.news = threading.Condition()
        self.announced = {}
        self.game_id = None

    def run(self):
        try:
            self.become_a_guest()
            while True:
                self.play(self.next_game())
        except Stopped:
            pass
        except Exception as error:
            self.diary.surprises.append(repr(error))

    def become_a_guest(self):
        self.client.headers["Authorization"] = "Bearer " + self.insist("POST", "guests/")["token"]

    def next_game(self):
        return self.insist("POST", "games/", {"mode": "one-opponent"})

    def play(self, game):
        (seat,) = game["you"]
        self.game_id, self.diary.seats[game["id"]] = game["id"], seat
        game = self.open(game)
        # A busy site serves running games first, so the last to come might otherwise never get one.
        while not self.all_have_a_game():
            self.pause(0.1)
        while game["status"] == "playing":
            is_in_turn = game["turn"] == seat and not game["seats"][seat]["left"]
            if is_in_turn:
                newer = self.act(game)
            else:
                newer = self.wait_for_reply(game)
                self.diary.replies.append(time.monotonic())
            if newer["version"] > game["version"]:
                self.diary.progress.append(time.monotonic())
            game = newer

    def open(self, game):
        threading.Thread(target=self.keep_listening, args=[game["id"]], daemon=True).start()
        return game

    def act(self, game):
        self.pause(self.random.uniform(0.5, 1.5) * self.think_seconds)
        token = self.random.choice(game["movable"]) if game["die"] else None
        name, body = ("roll", {}) if token is None else ("move", {"token": token})
        while (answer := self.send(game["id"], name, body | {"version": game["version"]})) is None:
            self.diary.unanswered.append(Action(game["id"], game["version"] + 1, token, game["die"]))
        if "game" in answer:
            return answer["game"]
        action = Action(game["id"], answer["version"], token, game["die"] or answer["die"])
        self.diary.acknowledged.append(action)
        self.on_acknowledged(action)
        return answer

    def send(self, game_id, action, body):
        """The game after it, or within "game" if it was refused, or None if there was no answer."""
        return self.call("POST", f"games/{game_id}/{action}/", body)

    def wait_for_reply(self, game):
        self.wait_for(lambda: self.announced.get(game["id"], 0) > game["version"])
        return self.insist("GET", f"games/{game['id']}/")

    def wait_for(self, condition):
        with self.news:
            self.news.wait_for(lambda: condition() or self.stopping.is_set())
        self.pause(0)

    def keep_listening(self, game_id):
        """It uses another process than the actions do, where there is another."""
        place = self.place
        try:
            while self.game_id == game_id and not self.stopping.is_set():
                place += 1
                self.listen(self.urls[place % len(self.urls)], game_id)
                self.stopping.wait(RETRY_SECONDS)
        except Exception as error:
            self.diary.surprises.append(repr(error))

    def listen(self, url, game_id):
        address = f"{url}/games/{game_id}/events/"
        with suppress(httpx.TransportError), self.client.stream("GET", address, timeout=None) as stream:
            for line in stream.iter_lines():
                if self.game_id != game_id:
                    return
                if line.startswith("data: "):
                    with self.news:
                        self.announced[game_id] = int(line.removeprefix("data: "))
                        self.news.notify()

    def request(self, method, path, statuses, **options):
        """The answer, or after a pause None if the site is down."""
        self.pause(0)
        try:
            answer = self.client.request(method, self.urls[self.place % len(self.urls)] + path, **options)
        except httpx.TransportError:
            self.place += 1
        else:
            if answer.status_code in statuses:
                return answer
            assert answer.status_code == 503, f"{answer.status_code} for {path}: {answer.text[:200]}"
            assert "Retry-After" in answer.headers
        self.pause(RETRY_SECONDS)
        return None

    def call(self, method, path, body=None, also=()):
        """The JSON of the API's answer, or None. `also` allows more statuses."""
        answer = self.request(method, f"/api/v1/{path}", (200, 201, 409, *also), json=body)
        return answer and answer.json()

    def insist(self, *request, **options):
        while (answer := self.call(*request, **options)) is None:
            pass
        return answer

    def pause(self, seconds):
        if self.stopping.wait(seconds):
            raise Stopped

    def stop(self):
        self.stopping.set()
        with self.news:
            self.news.notify()


class PagePlayer(Player):
    """Has a session, and plays on the game's page."""

    def become_a_guest(self):
        self.load("GET", "/")
        self.load("POST", "/games/new/", data={"mode": "one-opponent"})

    def load(self, method, path, **options):
        while (answer := self.request(method, path, (200, 302), **options)) is None:
            pass
        self.client.headers["X-CSRFToken"] = self.client.cookies["csrftoken"]
        return answer.text

    def open(self, game):
        self.tab = Tab(game["id"], self.load("GET", f"/games/{game['id']}/"), self.news)
        self.diary.tabs.append(self.tab)
        return super().open(self.tab.game)

    def send(self, game_id, action, body):
        def post():
            options = {"data": body | {"page": self.tab.id}, "headers": {"HX-Request": "true"}}
            answer = self.request("POST", f"/games/{game_id}/{action}/", [200], **options)
            return answer and answer.text

        game = self.tab.post(post)
        return {"game": game} if game and game["notice"] else game

    def wait_for_reply(self, game):
        self.wait_for(lambda: self.tab.game["version"] > game["version"])
        return self.tab.game

    def listen(self, url, game_id):
        if (tab := self.tab).game_id == game_id:
            tab.listen(url, self.client.cookies, lambda: self.tab is tab and not self.stopping.is_set())


@dataclass
class Party:
    """The people of one table, and what its host was told."""

    size: int
    terms: dict
    code: str | None = None
    # The game of each acknowledged start, and how many starts had no answer.
    started: list[str] = field(default_factory=list)
    unanswered: int = 0
    seen: set[str] = field(default_factory=set)


class TablePlayer(Player):
    """Plays one game after another at a party's table. The last to sit resigns every other game early."""

    def __init__(self, party, is_host, *arguments):
        super().__init__(*arguments)
        self.party, self.is_host = party, is_host
        self.table = None

    def next_game(self):
        self.table = self.table or self.sit()
        path = f"tables/{self.party.code}/"
        while (table := self.insist("GET", path))["game"] in (None, self.game_id):
            if self.is_host and sum(map(bool, table["seats"])) == self.party.size and self.start_game(path):
                continue
            self.pause(TABLE_POLL_SECONDS)
        self.party.seen.add(table["game"])
        self.diary.progress.append(time.monotonic())
        return self.insist("GET", f"games/{table['game']}/")

    def sit(self):
        if self.is_host:
            self.party.code = self.insist("POST", "tables/", self.party.terms | SHORT_RULES)["code"]
        while not self.party.code:
            self.pause(RETRY_SECONDS)
        return self.insist("POST", f"tables/{self.party.code}/sit/", {})

    def start_game(self, path):
        """Like a double tap, it asks again whatever the first answer was."""
        before = len(self.party.started)
        for _tap in range(2):
            # Each answer is noted at once, since the crowd may be stopped before the next.
            self.pause(0)
            self.party.unanswered += 1
            answer = self.call("POST", f"{path}start/")
            self.party.unanswered -= answer is not None
            if answer and "game" in answer:
                self.party.started.append(answer["game"])
        return len(self.party.started) > before

    def act(self, game):
        gives_up = self.table["you"] == self.party.size - 1 and len(self.diary.seats) % 2
        done = sum(action.game == game["id"] for action in self.diary.acknowledged)
        if not gives_up or done < ACTIONS_BEFORE_RESIGNING or game["die"]:
            return super().act(game)
        self.diary.resigned[game["id"]] = game["version"]
        # If the first answer is lost, the seat is no longer this player's to resign.
        self.insist("POST", f"games/{game['id']}/resign/", also=[403])
        return self.insist("GET", f"games/{game['id']}/")


class TablePagePlayer(TablePlayer, PagePlayer):
    pass


class Stopped(Exception):
    pass


class Crowd:
    """A context manager that has `size` games going from its start to its end, `tables` of them at tables."""

    def __init__(self, urls, size, think_seconds, tables=0):
        self.on_acknowledged = lambda action: None
        shared = urls, think_seconds, lambda action: self.on_acknowledged(action), self.all_have_a_game
        self.players = [
            _either(Player, PagePlayer, number)(number, *shared) for number in range(size - tables)
        ]
        self.parties = [Party(*kind) for kind in islice(cycle(TABLES), tables)]
        for party in self.parties:
            for place in range(party.size):
                number = len(self.players)
                kind = _either(TablePlayer, TablePagePlayer, number)
                self.players.append(kind(party, place == 0, number, *shared))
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
        """Wait until each player has seen others play twice after `since`.

        Returns the longest that any game stood still meanwhile, thinking time included.
        """

        def has_gone_round(diary):
            return sum(moment > since for moment in diary.replies[-2:]) == 2

        while not all(map(has_gone_round, self.diaries)):
            assert not self.surprises(), self.surprises()
            stuck = [player.game_id for player in self.players if not has_gone_round(player.diary)]
            assert time.monotonic() < since + patience, f"these games never went on: {stuck}"
            time.sleep(0.05)
        stalls = []
        for diary in self.diaries:
            moments = [since, *(moment for moment in diary.progress if moment > since)]
            stalls += [later - earlier for earlier, later in pairwise(moments)]
        return max(stalls)

    def all_have_a_game(self):
        return all(player.game_id for player in self.players)

    def surprises(self):
        return [surprise for diary in self.diaries for surprise in diary.surprises]

    def acknowledged(self):
        return sum(len(diary.acknowledged) for diary in self.diaries)


def _either(bot, page, number):
    """Half of the players at each of two addresses are pages."""
    return page if number % 4 in (1, 2) else bot
