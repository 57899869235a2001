"""Pages' live connections to the embedded site, as one real process."""

import json
import re
import time
from pathlib import Path

import pytest
import websocket

from live.pages import MOST_PARTS
from lobby.services.pairing import QUEUE
from ludo_site.server.live.opening import MOST_REPORTS
from stack.site import Web, environment_with
from tests.accounts.signing import PASSWORD
from tests.live import until
from tests.ludo_site.operating import log_entries
from tests.tabs import Closed, Tab, Visitor, play, script_in, seat_at_a_table

pytestmark = pytest.mark.live


@pytest.fixture(scope="module")
def web(prepared_folder):
    folder = prepared_folder()
    environment = environment_with(LUDO_DATA_DIR=str(folder), LUDO_LOG_LEVEL="info", LUDO_RATE_LIMITS="off")
    with Web(folder / "web.log", environment) as web:
        yield web


@pytest.fixture
def visitors(web):
    """Two guests, and someone who has done nothing yet."""
    made = [Visitor(web.url).as_guest(), Visitor(web.url).as_guest(), Visitor(web.url)]
    yield made
    for visitor in made:
        visitor.close()
    assert not [entry for entry in log_entries(web.log) if "errors" in entry]


@pytest.fixture
def players(visitors):
    return visitors[:2]


@pytest.fixture
def watcher(visitors):
    return visitors[2]


@pytest.fixture
def game_id(players):
    return players[0].call(f"tables/{seat_at_a_table(*players)}/start")["game"]


def steps_in(scripts):
    return [(step["seat"], step["die"]) for script in scripts for step in script["steps"]]


def logged_steps(visitor, game_id):
    steps = steps_in([visitor.get(f"/api/v1/games/{game_id}/record/").json()])
    assert steps
    return steps


def test_every_tab_gets_each_step_once_and_a_watcher_makes_no_request(web, players, watcher, game_id):
    path = f"/games/{game_id}/"
    own, plain, packed = players[1].open(path), watcher.open(path), watcher.open(path, query="&gzip=1")
    until(lambda: sum(entry.get("route") == "/live/" for entry in log_entries(web.log)) >= 3)
    logged = len(log_entries(web.log))
    game = play(players, game_id, 12)
    steps = logged_steps(players[0], game_id)
    for tab, part in ((own, "board"), (plain, "watched"), (packed, "watched")):
        assert steps_in(tab.board_at(game["version"], part)) == steps
    routes = [entry["route"] for entry in log_entries(web.log)[logged:] if "route" in entry]
    assert all(route.startswith("/api/v1/") for route in routes)


def test_each_viewer_gets_their_own_view_of_one_change(players, watcher, game_id):
    tabs = [visitor.open(f"/games/{game_id}/") for visitor in (*players, watcher)]
    play(players, game_id)
    boards = [tab.next(part)["html"] for tab, part in zip(tabs, ["board", "board", "watched"], strict=True)]
    assert [re.search(r'data-seats="(.*?)"', board)[1] for board in boards] == ["0", "1", ""]
    assert ['id="dock"' in board for board in boards] == [True, True, False]


def test_a_tab_that_was_cut_off_gets_the_steps_that_it_missed(players, game_id):
    tab = players[0].open(f"/games/{game_id}/")
    seen = tab.board_at(play(players, game_id, 3)["version"])
    tab.close()
    game = play(players, game_id, 9)
    tab.connect()
    (missed,) = tab.board_at(game["version"])
    assert steps_in([*seen, missed]) == logged_steps(players[0], game_id)


def test_a_page_is_not_sent_what_its_own_request_was_answered_with(players, game_id):
    path = f"/games/{game_id}/"
    acting, second = players[0].open(path), players[0].open(path)
    for tab in (acting, second):
        # An answer to this shows that the server has the tab's report.
        tab.parts = dict.fromkeys(tab.parts, "0?")
        tab.report()
        version = script_in(tab.next("board")["html"])["version"]
    answer = players[0].post(
        f"{path}roll/", data={"version": version, "page": acting.id}, headers={"HX-Request": "true"}
    )
    assert second.next("board")["stamp"] == str(script_in(answer.text)["version"])
    later = play(players, game_id)["version"]
    assert acting.next("board")["stamp"] == str(later)


def test_a_game_calls_its_player_from_any_page_until_it_ends(players):
    code = seat_at_a_table(*players)
    tab = players[1].open("/rules/")
    game_id = players[0].call(f"tables/{code}/start")["game"]
    assert f"/games/{game_id}/" in tab.next("call")["html"]
    players[0].call(f"games/{game_id}/resign")
    assert tab.next("call")["html"] == ""


def test_a_part_that_its_viewer_may_not_see_sends_nothing_of_it(players, watcher):
    until(lambda: players[0].get("/api/v1/daily/today/").status_code == 200, 120)
    tokens = players[0].open(f"/games/{players[0].call('daily/today/play')['id']}/").parts
    for outsider in (players[1], watcher):
        outsider.tabs.append(Tab(outsider, dict.fromkeys(tokens, "0?")))
        update = outsider.tabs[-1].next("board")
        assert (update["html"], update["go"]) == (None, "reload")


def test_a_part_that_no_page_was_given_only_reloads_the_page(watcher, game_id):
    watcher.tabs.append(Tab(watcher, {f"board {game_id}:made-up": ""}))
    assert watcher.tabs[0].next() == {"part": "outdated", "html": None, "stamp": "", "go": "reload"}


def test_signing_out_ends_the_connections_of_that_session_alone(players, game_id):
    account = {"username": "asha", "password1": PASSWORD, "password2": PASSWORD}
    assert players[0].post("/accounts/signup/", data=account).status_code == 302
    leaving, staying = (player.open(f"/games/{game_id}/") for player in players)
    version = play(players, game_id)["version"]
    for tab in (leaving, staying):
        tab.board_at(version)
    assert players[0].post("/accounts/logout/").status_code == 302
    with pytest.raises(Closed):
        leaving.next("board")
    players[1].call(f"games/{game_id}/resign")
    assert 'id="result"' in staying.next("board")["html"]


def test_a_person_is_at_a_table_while_any_of_their_tabs_shows_it(players):
    code = seat_at_a_table(*players)

    def is_present():
        return players[0].get(f"/api/v1/tables/{code}/").json()["seats"][1]["present"]

    first, second = (players[1].open(f"/tables/{code}/") for _tab in range(2))
    hosts = players[0].open(f"/tables/{code}/")
    for tab in (first, second):
        tab.parts = dict.fromkeys(tab.parts, "old")
        tab.report()
        tab.next("table")
    first.close()
    second.report("hidden")
    until(lambda: not is_present())
    assert "away" in hosts.next("table")["html"].lower()
    second.report()
    until(is_present)
    second.close()
    until(lambda: not is_present())


def test_a_page_whose_line_has_died_is_paired_with_nobody_until_it_is_heard_again(players):
    players[0].call("queue", keep_waiting=True)
    silent = players[0].open("/queue/")
    time.sleep(QUEUE.lasts.seconds + 1)
    players[1].call("queue", keep_waiting=True)
    for _ask in range(4):
        time.sleep(0.5)
        assert players[1].get("/api/v1/queue/").json()["status"] == "waiting"
    silent.socket.send("")
    until(lambda: players[1].get("/api/v1/queue/").json()["status"] == "matched")


def test_another_sites_page_cannot_connect(players):
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        players[0].open("/rules/", origin="http://elsewhere.example")


@pytest.mark.parametrize(
    "messages",
    [
        ["not JSON"],
        [json.dumps({"state": "asleep", "parts": {}})],
        [json.dumps({"state": "looking", "parts": dict.fromkeys(map(str, range(MOST_PARTS + 1)), "")})],
        ["x" * 5000],
        # The minute in which they are counted may end among them.
        [json.dumps({"state": "looking", "parts": {}})] * (2 * MOST_REPORTS + 1),
    ],
    ids=["not JSON", "unknown state", "too many parts", "too long", "too many"],
)
def test_a_page_that_sends_what_no_page_would_is_cut_off(watcher, messages):
    tab = watcher.open("/rules/")
    with pytest.raises((Closed, ConnectionError, websocket.WebSocketConnectionClosedException)):  # noqa: PT012
        for message in messages:
            tab.socket.send(message)
        tab.next()


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="needs Linux, to count a process's threads")
def test_a_hundred_watchers_hold_no_thread_and_one_who_reads_nothing_holds_up_nobody(
    web, players, watcher, game_id
):
    def threads():
        return len(list(Path(f"/proc/{web.process.pid}/task").iterdir()))

    first = watcher.open(f"/games/{game_id}/")
    first.board_at(play(players, game_id)["version"], "watched")
    before = threads()
    watcher.tabs += [Tab(watcher, dict(first.parts)) for _tab in range(100)]
    game = play(players, game_id, 20)
    assert watcher.tabs[-1].board_at(game["version"], "watched")[-1]["version"] == game["version"]
    # Django's own few threads start as they are first needed.
    assert threads() < before + 15
