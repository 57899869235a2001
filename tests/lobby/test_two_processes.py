"""People race through the API, spread over two web processes on PostgreSQL."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest

from stack.site import Stack
from tests.ludo_site.operating import Caller

pytestmark = pytest.mark.live

ROUNDS = 4


@pytest.fixture(scope="module")
def stack(has_servers):
    # With no worker, no computer plays and no clock runs out, so only these people change anything.
    with Stack(workers=0, LUDO_RATE_LIMITS="off") as stack:
        yield stack


class Person:
    """A guest with a tab open on each web process."""

    def __init__(self, stack):
        first = Caller(stack.webs[0].url)
        first.get("/accounts/login/")
        first.headers["X-CSRFToken"] = first.cookies["csrftoken"]
        # Only a page makes a guest with a session, which deleting one's data needs.
        first.post("/games/new/", data={"mode": "one-opponent"})
        first.headers["X-CSRFToken"] = first.cookies["csrftoken"]
        second = Caller(stack.webs[1].url, cookies=first.cookies, headers=first.headers)
        self.tabs = [first, second]

    def send(self, method, path, tab=0, **body):
        return self.tabs[tab % 2].request(method, f"/api/v1/{path}", json=body or None)

    def get(self, path):
        return self.send("GET", path).raise_for_status().json()

    def post(self, path, **body):
        return self.send("POST", path, **body).raise_for_status().json()

    def will(self, method, path, **body):
        return partial(self.send, method, path, **body)

    def delete(self, tab):
        return self.tabs[tab % 2].post("/accounts/delete/")

    def shared_games(self):
        return [game for game in self.get("games/")["results"] if game["mode"] == "table"]


@pytest.fixture
def people(stack):
    """Makes new people. Afterwards, PostgreSQL must have met no deadlock."""
    yield lambda count: [Person(stack) for _person in range(count)]
    assert not any("deadlock" in web.log.read_text() for web in stack.webs)


def at_once(calls):
    """Send the calls together, to each process in turn, and return their statuses."""
    gate = Barrier(len(calls), timeout=60)

    def send(number):
        gate.wait()
        return calls[number](tab=number)

    with ThreadPoolExecutor(len(calls)) as pool:
        answers = list(pool.map(send, range(len(calls))))
    assert not [f"{each.status_code} for {each.url}" for each in answers if each.is_server_error]
    return [answer.status_code for answer in answers]


def table_of(host, *others, seats=4, **terms):
    path = f"tables/{host.post('tables/', seats=seats, **terms)['code']}/"
    for person in others:
        person.post(f"{path}sit/")
    return path


def test_of_those_who_race_for_the_last_seat_one_gets_it(people):
    host, second, third, *others = people(9)
    path = table_of(host, second, third)
    for _round in range(ROUNDS):
        statuses = at_once([person.will("POST", f"{path}sit/") for person in others])
        assert Counter(statuses) == {200: 1, 409: 5}
        seats = [person.get(path)["you"] for person in others]
        assert seats == [3 if status == 200 else None for status in statuses]
        (removed,) = host.post(f"{path}free/", seat=3)["removed"]
        host.post(f"{path}admit/", id=removed["id"])


def test_starts_that_race_with_sitting_leaving_and_freeing_make_one_game_of_those_seated(people):
    for number in range(ROUNDS):
        everyone = host, leaver, freed, *comers = people(5)
        path = table_of(host, leaver, freed)
        others = [leaver.will("POST", f"{path}leave/"), host.will("POST", f"{path}free/", seat=2)]
        others += [person.will("POST", f"{path}sit/") for person in comers]
        start = host.will("POST", f"{path}start/")
        calls = [start] * 4 + others
        random.Random(number).shuffle(calls)
        statuses = at_once(calls)
        starts = [status for call, status in zip(calls, statuses, strict=True) if call is start]
        assert sorted(starts) == [200, 409, 409, 409]
        for person in everyone:
            table, games = person.get(path), person.shared_games()
            assert [game["id"] for game in games] in ([], [table["game"]])
            playing = [seat for game in games for seat in game["you"] if not game["seats"][seat]["left"]]
            assert playing == ([] if table["you"] is None else [table["you"]])


def test_someone_at_two_tables_and_in_the_queue_gets_one_game_when_all_start_at_once(people):
    for _round in range(ROUNDS):
        wanted, first, second, *waiting, last = people(6)
        calls = [host.will("POST", f"{table_of(host, wanted)}start/") for host in (first, second)]
        for person in (wanted, *waiting):
            person.post("queue/", preset="blitz")
        at_once([*calls, last.will("POST", "queue/", preset="blitz")])
        assert len(wanted.shared_games()) == 1
        at_once([person.will("DELETE", "queue/") for person in (wanted, *waiting, last)])


def test_people_who_race_in_and_out_of_the_four_seat_queue_each_get_at_most_one_seat(people):
    everyone = people(24)
    calls = [person.will("POST", "queue/", preset="blitz") for person in everyone * 2]
    calls += [person.will("GET", "queue/") for person in everyone[:12]]
    calls += [person.will("DELETE", "queue/") for person in everyone[16:]]
    random.Random(4).shuffle(calls)
    assert set(at_once(calls)) == {200, 204}
    tickets = [person.get("queue/") for person in everyone[:16]]
    at_once([person.will("DELETE", "queue/") for person in everyone])
    held = [
        [(game["id"], seat) for game in person.shared_games() for seat in game["you"]] for person in everyone
    ]
    assert max(map(len, held)) == 1
    for ticket, seats in zip(tickets, held, strict=False):
        assert ticket["status"] == "waiting" or [ticket["game"]] == [game for game, _seat in seats]


def test_a_game_that_ends_as_its_people_leave_or_are_deleted_is_counted_once(people):
    for number in range(3 * ROUNDS):
        host, friend, comer = people(3)
        path = table_of(host, friend, seats=2, turn_seconds=None)
        game = f"games/{host.post(f'{path}start/')['game']}/"
        endings = [friend.will("POST", f"{game}resign/"), friend.will("POST", f"{path}leave/"), host.delete]
        calls = [friend.delete, endings[number % 3], *[comer.will("POST", f"{path}sit/")] * 4]
        at_once(calls)
        seated = [seat for seat in comer.post(f"{path}sit/")["seats"] if seat]
        assert sorted(seat["wins"] for seat in seated) == ([0] if host.delete in calls else [0, 1])


def test_someone_deleted_as_they_sit_or_as_a_game_starts_leaves_no_seat_that_nobody_plays(people):
    for _round in range(ROUNDS):
        host, friend, comer = people(3)
        path = table_of(host, friend, turn_seconds=None)
        sit = comer.will("POST", f"{path}sit/", name="Nani")
        at_once([friend.delete, comer.delete, sit, host.will("POST", f"{path}start/")])
        (game,) = host.shared_games()
        assert [seat["computer"] or seat["left"] for seat in game["seats"]] == [False, True, True, True]
        assert list(map(bool, host.get(path)["seats"])) == [True, False, False, False]
