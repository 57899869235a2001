from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Game
from games.services import actions, in_play
from games.services.loading import load
from lobby import tasks
from lobby.models import Table, Ticket
from lobby.services import queue, seating, tables
from tests.games.playing import refused, take_turn, wake
from tests.lobby.sitting import start, table_of
from tests.parts import draw, news_for
from tests.tournaments import running

DAY = 24 * 3600
SLOW = {"rules": "family", "seats": 3, "tokens": 2, "turn_hours": 24, "clock": 30}


def post(client, path, **body):
    return client.post(f"/api/v1/tables/{path}", body, "application/json")


def test_the_call_makes_a_slow_table_whose_host_starts_it_with_nobody_present(as_user, owner, other, later):
    made = post(as_user(owner), "", seats=3, turn_hours=72).json()
    assert (made["turn_hours"], made["turn_seconds"]) == (72, None)
    post(as_user(other), f"{made['code']}/sit/")
    later(DAY)
    assert post(as_user(other), f"{made['code']}/start/").json()["code"] == "not_host"
    game = Game.objects.get(id=post(as_user(owner), f"{made['code']}/start/").json()["game"])
    assert (game.turn_hours, game.rated, game.expires_at) == (72, False, None)


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ({"turn_hours": 24, "turn_seconds": 30}, "turn_hours: Give turn_hours or turn_seconds, not both."),
        ({"turn_hours": 48}, "turn_hours"),
        ({"turn_hours": "24"}, "turn_hours"),
        ({"room": 7}, "room"),
    ],
)
def test_a_bad_pace_or_room_is_named_and_makes_no_table(as_user, owner, body, complaint):
    answer = post(as_user(owner), "", seats=2, **body)
    assert (answer.status_code, complaint in answer.json()["detail"], Table.objects.count()) == (400, True, 0)


def test_the_last_to_sit_starts_the_game_and_anyone_starts_the_next(as_user, owner, other, stranger, later):
    link = as_user(owner).post("/tables/new/", SLOW).url
    later(DAY)
    waiting = as_user(other).post(f"{link}sit/", follow=True)
    assert "starts when the last seat is taken" in waiting.text
    assert (">away<" in waiting.text, "data-stays-on" in waiting.text) == (False, False)
    later(DAY / 2)
    assert "Join, and start the game" in as_user(stranger).get(link).text
    address = as_user(stranger).post(f"{link}sit/").url
    first = Game.objects.get()
    assert (address, first.turn_hours, first.turn_seconds) == (first.get_absolute_url(), 24, None)
    assert news_for(as_user(other), waiting).go == address
    # The table's page stays open to its players while the game lasts.
    playing = as_user(other).get(link)
    assert ("Go to your game" in playing.text, news_for(as_user(other), playing).go) == (True, None)
    actions.make_void(first.id)
    later(60)
    again = [as_user(person).post(f"{link}start/").url for person in (stranger, stranger, other)]
    assert (len(set(again)), Game.objects.count()) == (1, 2)
    assert again[0] != address


def test_teams_are_not_started_by_the_last_seat_and_someone_who_is_waiting_cannot_start(as_user, db):
    host, *others, last, waiting = running.people(5)
    code = table_of(host, *others, rules="teams", turn_hours=24)
    as_user(last).post(f"/tables/{code}/sit/")
    tables.wait_for_a_seat(code, waiting)
    assert not Game.objects.exists()
    with refused(403, "not_host"):
        tables.start(code, waiting)
    with refused(403, "not_host"):
        tables.start(code, last, without=[str(host.pk)])
    tables.start(code, last)
    assert Game.objects.get().is_slow


def test_the_host_of_a_slow_table_is_waited_for_as_long_as_a_turn(owner, other, later):
    code = table_of(owner, other, turn_hours=24)
    for wait, host in ((DAY - 60, owner), (120, other)):
        later(wait)
        tables.attend(code, other)
        assert seating.read(code).host.user == host


def test_a_waiting_slow_table_is_found_only_by_a_copy_of_its_form(as_user, owner, later):
    host = as_user(owner)
    live = host.post("/tables/new/", {"rules": "classic"}).url
    slow = host.post("/tables/new/", SLOW).url
    assert host.post("/tables/new/", SLOW).url == slow != live
    assert host.post("/tables/new/", {"rules": "blitz"}).url == live
    later(120)
    assert host.post("/tables/new/", SLOW).url not in (slow, live)


def test_the_rules_screen_keeps_the_pace_and_can_change_it(as_user, owner):
    host, code = as_user(owner), table_of(owner, turn_hours=72)
    page = host.get(f"/tables/{code}/")
    assert 'name="turn_hours" value="72" checked' in host.get(f"/tables/{code}/rules/").text
    assert host.post(f"/tables/{code}/rules/", SLOW | {"turn_hours": 5}).status_code == 400
    host.post(f"/tables/{code}/rules/", SLOW | {"turn_hours": ""})
    assert Table.objects.values_list("turn_hours", "turn_seconds").get() == (None, 30)
    assert news_for(host, page).go


def test_slow_games_and_live_ones_do_not_get_in_each_others_way(as_user, owner, other, stranger):
    queue.join(owner, keep_waiting=True)
    slow = start(table_of(owner, other, seats=2, turn_hours=24)).game
    assert (Ticket.objects.get().game, in_play.game_to_call_to(owner)) == (None, None)
    assert slow.id not in draw(as_user(owner), "call").text
    assert queue.join(owner).game is None
    queue.leave(owner)
    running.started(stranger, [owner, other])
    live = in_play.timed_game(owner)
    assert live.origin_key == "tournament"
    start(table_of(owner, other, seats=2, turn_hours=24))
    assert (in_play.timed_game(owner), in_play.game_to_call_to(owner)) == (live, live)


def test_a_slow_table_outlasts_its_game_by_two_weeks_however_long_that_runs(owner, other, later):
    game = start(table_of(owner, other, turn_hours=72)).game
    for wait, kept in ((40, 1), (13, 1), (2, 0)):
        later(wait * DAY)
        tasks.prune()
        assert Table.objects.count() == kept
        actions.make_void(game.id)


def test_someone_who_runs_out_of_time_loses_their_seat_and_someone_who_resigns_keeps_it(
    owner, other, stranger, later
):
    code = table_of(owner, other, stranger, seats=3, rules="blitz", turn_hours=24)
    loaded = start(code)
    actions.resign(loaded.game.id, stranger)
    for _step in range(200):
        loaded = load(loaded.game.id)
        if loaded.seats[1].left:
            break
        if loaded.seat_in_turn.user == other:
            later(loaded.game.acts_at - timezone.now() + timedelta(seconds=1))
            wake(loaded.game.id)
        else:
            take_turn(loaded.game.id)
    assert loaded.seats[1].left
    actions.make_void(loaded.game.id)
    assert [each and each.user for each in seating.read(code).by_seat] == [owner, None, stranger]
