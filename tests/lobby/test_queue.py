import pytest
from django.test import Client

from accounts import tokens
from accounts.models import User
from games.models import Game, Seat
from games.services import actions
from games.services.loading import load
from lobby.models import Ticket
from lobby.services import queue
from tests.parts import draw

pytestmark = pytest.mark.usefixtures("later")

IDLE = {"status": "idle", "game": None}
WAITING = {"status": "waiting", "game": None}


class Caller:
    def __init__(self, user):
        self.client = Client(headers={"Authorization": f"Bearer {tokens.issue(user, 'test')}"})

    def join(self, **body):
        return self.client.post("/api/v1/queue/", body or "", "application/json").json()

    def ask(self):
        return self.client.get("/api/v1/queue/").json()

    def leave(self):
        return self.client.delete("/api/v1/queue/").status_code

    def poll(self, later, seconds):
        for _second in range(seconds):
            later(1)
            answer = self.ask()
        return answer


@pytest.fixture
def ada(owner):
    return Caller(owner)


@pytest.fixture
def bram(other):
    return Caller(other)


def players(game_id):
    return {seat.user for seat in load(game_id).seats}


def test_two_people_are_paired_at_once_in_a_timed_duel(ada, bram, owner, other):
    assert ada.ask() == IDLE
    assert ada.join() == WAITING
    matched = bram.join()
    assert matched["status"] == "matched"
    assert ada.ask() == bram.ask() == matched
    game = Game.objects.get()
    assert (game.id, game.mode, game.has_clock) == (matched["game"], "duel", True)
    assert players(game.id) == {owner, other}


def test_red_is_drawn_at_random(owner, other):
    for _game in range(30):
        queue.join(owner)
        actions.resign(queue.join(other).game.id, owner)
    assert set(Seat.objects.filter(colour="red").values_list("user", flat=True)) == {owner.id, other.id}


def test_a_caller_who_only_polls_gets_a_labelled_computer_after_ten_seconds(ada, later):
    ada.join()
    assert ada.poll(later, 9) == WAITING
    matched = ada.poll(later, 1)
    game = ada.client.get(f"/api/v1/games/{matched['game']}/").json()
    assert game["rules"] == "duel"
    assert {(seat["name"], seat["computer"]) for seat in game["seats"]} == {
        ("ada", False),
        ("Computer", True),
    }
    assert ada.poll(later, 3) == matched
    assert not Game.objects.get().has_clock


def test_someone_who_keeps_waiting_gets_no_computer_and_meets_a_later_person(ada, bram, later):
    ada.join(keep_waiting=True)
    ada.join()
    assert ada.poll(later, 70) == WAITING
    assert bram.join()["game"] == ada.ask()["game"] == Game.objects.get().id


def test_two_tabs_share_one_ticket_and_never_match_each_other(owner, as_user, later):
    first, second = as_user(owner), as_user(owner)
    first.post("/queue/")
    later(4)
    second.post("/queue/")
    assert (Ticket.objects.count(), Game.objects.count()) == (1, 0)
    later(6)
    assert draw(first, "queue").go == draw(second, "queue").go == "/queue/"
    assert first.get("/queue/").url == second.post("/queue/computer/").url
    assert players(Game.objects.get().id) == {owner, None}


def test_a_dead_ticket_never_matches_and_gets_no_computer(ada, bram, other, later):
    ada.join()
    later(7)
    assert bram.join() == WAITING
    assert players(bram.poll(later, 60)["game"]) == {other, None}
    assert ada.ask() == IDLE
    assert Game.objects.count() == 1


def test_someone_who_is_back_within_a_minute_gets_a_waiting_person_before_the_computer(ada, bram, later):
    ada.join()
    later(30)
    bram.join()
    assert ada.ask() == bram.ask() == {"status": "matched", "game": Game.objects.get().id}


def test_joining_again_after_going_away_is_a_whole_new_wait(ada, later):
    ada.join()
    later(30)
    assert ada.join() == WAITING
    assert ada.poll(later, 9) == WAITING


def test_a_closed_page_stops_matching_at_once_but_a_reload_keeps_the_place(owner, bram, as_user):
    page = as_user(owner)
    page.post("/queue/")
    draw(page, "queue", state="leaving")
    assert bram.join() == WAITING
    assert page.get("/queue/").url == f"/games/{bram.ask()['game']}/"


def test_a_suspended_player_is_not_matched(ada, bram, owner):
    ada.join()
    User.objects.filter(id=owner.id).update(is_active=False)
    assert bram.join() == WAITING


def test_leaving_gives_up_the_ticket_and_can_be_repeated(ada, bram):
    ada.join()
    assert ada.leave() == ada.leave() == 204
    assert ada.ask() == IDLE
    assert bram.join() == WAITING


def test_rejoining_after_a_game_never_gives_the_old_one(ada, bram, owner):
    ada.join()
    old = bram.join()["game"]
    actions.resign(old, owner)
    assert bram.ask() == IDLE
    assert ada.join() == WAITING
    assert bram.join()["game"] not in (old, None)


def test_an_unfinished_computer_game_does_not_keep_anyone_out_of_the_queue(ada, later):
    ada.join()
    matched = ada.poll(later, 10)
    assert ada.join() == matched
    later(3)
    assert ada.join() == WAITING


def test_joining_during_a_timed_duel_gives_that_duel(ada, bram, stranger, later):
    ada.join()
    matched = bram.join()
    ada.leave()
    later(5)
    Caller(stranger).join()
    assert ada.join() == matched
    assert Game.objects.count() == 1


def test_the_queue_needs_an_identity_and_a_sound_body(ada, client):
    for call in (client.get, client.post, client.delete):
        assert call("/api/v1/queue/").status_code == 401
    assert ada.join(keep_waiting="yes")["code"] == "malformed"
    assert ada.ask() == IDLE


def test_looking_at_the_page_makes_neither_a_guest_nor_a_ticket(client, db):
    assert "Find an opponent" in client.get("/queue/").text
    assert draw(client, "queue").go == "/lobby/"
    assert client.post("/queue/computer/").url == "/lobby/"
    assert not User.objects.exists()


def test_a_visitor_joins_as_a_guest_sees_the_wait_and_cancels(client, db, later):
    assert "in 10 seconds" in client.post("/queue/", follow=True).text
    assert Ticket.objects.get().user.is_guest
    later(4)
    assert "0:04" in draw(client, "queue").text
    assert client.post("/queue/leave/").url == "/lobby/"
    assert not Ticket.objects.exists()


def test_the_page_can_keep_waiting_and_then_call_the_computer(client, db, later):
    client.post("/queue/")
    client.post("/queue/wait/")
    later(20)
    assert "Waiting for a person" in draw(client, "queue").text
    assert client.post("/queue/computer/").url == Game.objects.get(seats__level="standard").get_absolute_url()


def test_cancelling_too_late_leads_to_the_duel(owner, bram, as_user):
    page = as_user(owner)
    page.post("/queue/")
    game = bram.join()["game"]
    assert page.post("/queue/leave/").url == f"/games/{game}/"
