"""Three people play a whole slow game on a real site, each coming only when an alert calls them."""

import signal
import time

import pytest
from django.utils import timezone

from accounts.models import Alert, Presence
from stack.site import Web, environment_with
from tests.accounts import push_service
from tests.live import until
from tests.ludo_site.operating import Caller, succeed

pytestmark = [pytest.mark.live, pytest.mark.sqlite]

# Every seat has a real choice in each of its first turns, and the game is short.
RULES = {"seats": 3, "preset": "blitz", "house": {"goal": 1}, "tokens": 2, "turn_hours": 24}
MOST_MOVES = 1000


@pytest.fixture
def service():
    with push_service.running() as service:
        yield service


@pytest.fixture
def site_environment(service):
    return {"LUDO_PUSH_HOSTS": service.host}


class Person:
    def __init__(self, url, service):
        self.caller = Caller(url).as_guest()
        self.phone = service.subscribe(self.caller)

    def get(self, path):
        return self.caller.get(f"/api/v1/{path}").raise_for_status().json()

    def post(self, path, **body):
        return self.caller.post(f"/api/v1/{path}", json=body).raise_for_status().json()

    def act(self, path, **body):
        """The answer, with the time just before it was asked for, in the milliseconds of a push."""
        asked_at = int(time.time() * 1000)
        return self.post(path, **body) | {"asked_at": asked_at}

    def alerts_since(self, change):
        return [alert for alert in self.phone.shown if alert["sent_at"] >= change["asked_at"]]

    def come_when_alerted(self, change):
        """Play until it is someone else's turn, and return the game."""
        alert, *_later = until(lambda: self.alerts_since(change), 90)
        (waiting,) = self.get("games/?turn=mine")["results"]
        assert alert["page"] == f"/games/{waiting['id']}/"
        game = self.get(f"games/{waiting['id']}/")
        for _move in range(MOST_MOVES):
            if game["ending"] or game["turn"] not in game["you"]:
                break
            game = self.act(f"games/{game['id']}/move/", token=game["movable"][0], version=game["version"])
        return game


def start_one_by_one(people):
    room = people[0].post("rooms/", name="The Raos")["code"]
    code = people[0].post("tables/", room=room, **RULES)["code"]
    for person in people[1:]:
        Presence.objects.update(until=timezone.now())
        person.post(f"rooms/{room}/join/")
        table = person.post(f"tables/{code}/sit/")
        assert sum(bool(seat and seat["present"]) for seat in table["seats"]) == 1
    table = people[-1].act(f"tables/{code}/start/")
    return room, people[-1].get(f"games/{table['game']}/") | {"asked_at": table["asked_at"]}


def play_a_turn_whose_alert_stays_queued(people, game):
    """The push service is down as the turn passes. It is back once the caller has stopped the site."""
    mover = people[game["turn"]]
    for person in people:
        person.phone.answers = [] if person is mover else [503] * 100
    game = mover.come_when_alerted(game)
    until(Alert.objects.filter(failures__gt=0).exists)
    assert people[game["turn"]].alerts_since(game) == []
    return game


def stop(site, people, how):
    site.stop(how)
    assert Alert.objects.exists()
    for person in people:
        person.phone.answers = []


def test_three_people_who_never_meet_finish_a_game_through_a_restart_and_a_restore(site, service, tmp_path):
    people = [Person(site.url, service) for _person in range(3)]
    room, game = start_one_by_one(people)

    game = play_a_turn_whose_alert_stays_queued(people, game)
    stop(site, people, signal.SIGKILL)
    site.start()
    game = play_a_turn_whose_alert_stays_queued(people, game)
    stop(site, people, signal.SIGINT)

    file, folder = tmp_path / "ludo.jsonl.gz", str(tmp_path / "new")
    new = environment_with(LUDO_DATA_DIR=folder, LUDO_PUSH_HOSTS=service.host, LUDO_RATE_LIMITS="off")
    succeed(site.environment, "backup", file)
    succeed(new, "restore", file)
    with Web(tmp_path / "new.log", new) as web:
        for person in people:
            person.caller.base_url = web.url
        for _turn in range(MOST_MOVES):
            if game["ending"]:
                break
            game = people[game["turn"]].come_when_alerted(game)
        assert game["ending"] == "home"
        assert [person.get("games/?turn=mine")["results"] for person in people] == [[], [], []]
        page = people[0].get(f"rooms/{room}/")
        table = people[0].get(f"tables/{page['tables'][0]}/")
        assert [seat["wins"] for seat in table["seats"]] == [seat == game["winner"] for seat in range(3)]
