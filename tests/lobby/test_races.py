"""SQLite lets one writer in at a time, so only PostgreSQL can show these races."""

import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import permutations
from threading import Barrier

import pytest
from django.db import IntegrityError, connection, transaction
from django.utils import timezone

from accounts import presence
from accounts.models import User
from core.refusals import Refusal
from games.models import Game, Seat
from games.services import actions
from lobby.models import Member, Rating, RatingChange, RoomResult, Table, Ticket
from lobby.services import new_rooms, queue, room_tables, seating, tables
from players.services import deletion
from rooms.models import Room
from rooms.services import access, owning
from tests import starting
from tests.games.playing import once_both_have_rolled
from tests.lobby.sitting import guest, start, table_in, table_of
from tests.rooms.forming import room_of

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("later")]

# Two test workers at once must stay within PostgreSQL's default of 100 connections.
CONNECTIONS = 40


def people(count):
    return User.objects.bulk_create(User(username=f"player{number}") for number in range(count))


def at_once(calls):
    """Share the calls among threads that each have a connection, and let them all go together."""
    threads = min(len(calls), CONNECTIONS)
    gate = Barrier(threads, timeout=60)

    def run(first):
        try:
            connection.ensure_connection()
            gate.wait()
            for call in calls[first::threads]:
                call()
        finally:
            connection.close()

    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(run, range(threads)))


def in_line(*calls, held=Table):
    """Let each call run until it waits for a `held` row, or for an earlier call. Then let them go on."""

    def run(call):
        try:
            with suppress(Refusal):
                call()
        finally:
            connection.close()

    def waiting():
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_stat_clear_snapshot()")
            cursor.execute(
                "SELECT 1 FROM pg_stat_activity "
                "WHERE datname = current_database() AND wait_event_type = 'Lock'"
            )
            return cursor.rowcount

    with ThreadPoolExecutor(len(calls)) as pool:
        running = []
        with transaction.atomic():
            list(held.objects.select_for_update())
            for call in calls:
                running.append(pool.submit(run, call))
                while waiting() + sum(each.done() for each in running) < len(running):
                    time.sleep(0.01)
        for each in running:
            each.result()


def games_each():
    return Counter(Seat.objects.exclude(user=None).values_list("user", flat=True))


def test_200_people_who_join_and_leave_at_once_each_get_at_most_one_game(later):
    everyone = people(200)
    stayers, leavers = everyone[:120], everyone[120:]
    # Everyone has two tabs, and a leaver's Cancel races both of them.
    calls = [partial(call, user) for user in everyone for call in (queue.join, queue.join, queue.ask)]
    calls += [partial(queue.leave, user) for user in leavers]
    random.Random(4).shuffle(calls)
    at_once(calls)
    assert Ticket.objects.filter(game=None).count() <= 1
    at_once([partial(queue.leave, user) for user in leavers])
    later(10)
    at_once([partial(queue.ask, user) for user in stayers * 2])

    # Counting seats, so a game against oneself would count twice.
    assert set(games_each().values()) == {1}
    for user in stayers:
        assert queue.ask(user).game == Seat.objects.get(user=user).game
    assert Game.objects.filter(turn_seconds=None).count() <= 1


def test_a_join_that_races_the_fallback_gives_each_player_exactly_one_game(later):
    everyone = people(30)
    for waiter, joiner in zip(everyone[::2], everyone[1::2], strict=True):
        queue.join(waiter)
        later(5)
        queue.ask(waiter)
        later(5)
        at_once([partial(queue.ask, waiter), partial(queue.join, waiter), partial(queue.join, joiner)])
        later(10)
        queue.ask(joiner)
    assert games_each() == {user.id: 1 for user in everyone}


def test_of_many_who_take_one_seat_at_once_one_gets_it():
    host, *others = people(12)
    code = table_of(host, seats=2)
    seated = []

    def take(user):
        with suppress(Refusal):
            tables.sit(code, user)
            seated.append(user)

    at_once([partial(take, user) for user in others] + [partial(tables.attend, code, host)] * 3)
    tables.start(code, host)
    assert len(seated) == 1
    assert games_each() == {host.id: 1, seated[0].id: 1}


def test_two_who_ask_for_a_rematch_at_once_get_one_game():
    pair = people(2)
    actions.resign(once_both_have_rolled(starting.start("duel", pair)).game.id, pair[0])
    code = Table.objects.get().code

    def agree(user):
        with suppress(Refusal):
            tables.sit(code, user)

    at_once([partial(agree, user) for user in pair * 4])
    assert Game.objects.count() == 2


def test_duels_that_end_at_once_are_rated_one_after_another():
    pair = people(2)
    games = [
        once_both_have_rolled(starting.start("duel", pair[:: (-1) ** number])).game for number in range(10)
    ]
    at_once([partial(actions.resign, game.id, pair[0]) for game in games])
    assert sorted(Rating.objects.values_list("games", "wins")) == [(10, 0), (10, 10)]
    changes = list(RatingChange.objects.filter(user=pair[0]).order_by("id"))
    assert [change.before for change in changes[1:]] == [change.after for change in changes[:-1]]


@pytest.mark.parametrize("order", [1, -1], ids=["sitting first", "deletion first"])
def test_a_guest_can_be_deleted_just_as_they_sit_down(order):
    code, visitor = table_of(*people(1)), guest()
    calls = [partial(tables.sit, code, visitor, name="Nani"), partial(deletion.erase, visitor)]
    in_line(*calls[::order])
    assert (len(seating.read(code).members), User.objects.count()) == (1, 1)


def test_a_deletion_can_end_a_tables_game_just_as_someone_comes_to_watch():
    host, leaver, watcher = people(3)
    code = table_of(host, leaver, seats=2)
    start(code)
    in_line(partial(tables.wait_for_a_seat, code, watcher), partial(deletion.erase, leaver))
    table = seating.read(code)
    assert (table.is_running, [member.user for member in table.members]) == (False, [host, watcher])


@pytest.mark.parametrize("resigned", [0, 1])
def test_a_player_can_be_deleted_just_as_one_of_their_games_ends(resigned):
    leaver, *hosts = people(3)
    games = [start(table_of(host, leaver, seats=2, turn_seconds=None)).game for host in hosts]
    in_line(partial(deletion.erase, leaver), partial(actions.resign, games[resigned].id, hosts[resigned]))
    assert (Game.objects.filter(ending="").count(), User.objects.count()) == (0, 2)


def test_a_host_who_played_alone_can_be_deleted_just_as_someone_sits_down():
    host, friend = people(2)
    code = table_of(host, turn_seconds=None)
    actions.resign(start(code).game.id, host)
    in_line(partial(tables.sit, code, friend), partial(deletion.erase, host))
    assert ([member.user for member in seating.read(code).members], Game.objects.count()) == ([friend], 0)


@pytest.mark.parametrize("order", [1, -1], ids=["start first", "deletion first"])
def test_someone_who_is_deleted_just_as_a_game_starts_leaves_their_seat_to_a_computer(order):
    host, leaver = people(2)
    code = table_of(host, leaver, turn_seconds=None)
    in_line(*[partial(tables.start, code, host), partial(deletion.erase, leaver)][::order])
    assert [seat.has_person for seat in Seat.objects.order_by("index")] == [True, False, False, False]


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_two_guests_with_games_elsewhere_can_be_deleted_just_as_their_table_starts(order):
    host, *rivals = people(3)
    leavers = [guest(1), guest(2)]
    for leaver, rival in zip(leavers, rivals, strict=True):
        start(table_of(rival, leaver, seats=2, turn_seconds=None))
    code = table_of(host, *leavers, turn_seconds=None)
    calls = [partial(tables.start, code, host), *(partial(deletion.erase, each) for each in leavers)]
    in_line(*(calls[index] for index in order))
    (game,) = Game.objects.filter(ending="")
    assert ([seat.user for seat in game.seats.all() if seat.has_person], User.objects.count()) == ([host], 3)


def test_two_whose_games_are_at_each_others_tables_can_be_deleted_at_once():
    first, second, *rivals = people(4)
    for leaver, watcher, rival in ((first, second, rivals[0]), (second, first, rivals[1])):
        code = table_of(rival, leaver, seats=2, turn_seconds=None)
        start(code)
        tables.wait_for_a_seat(code, watcher)
    in_line(partial(deletion.erase, first), partial(deletion.erase, second))
    assert (Game.objects.filter(ending="").count(), User.objects.count()) == (0, 2)


def test_someone_who_sits_at_several_tables_that_start_at_once_gets_one_clock():
    wanted, *hosts = people(7)
    codes = [table_of(host, wanted, seats=2) for host in hosts]
    in_line(*(partial(tables.start, code, host) for code, host in zip(codes, hosts, strict=True)))
    assert games_each()[wanted.id] == 1


def heartbeats(users, place):
    """As a web process notes them: in one write for all its pages, and again if someone has just gone."""
    heard = {presence.Stay(user.pk, place): timezone.now() for user in users}

    def write():
        try:
            presence.note(heard)
        except IntegrityError:
            presence.note(heard)

    return write


def test_one_person_can_change_seats_and_another_be_deleted_just_as_their_pages_are_heard_from():
    stayer, leaver = people(2)
    code = table_of(stayer, leaver)
    heard = heartbeats([stayer, leaver], seating.place_of(code))
    in_line(partial(tables.sit, code, stayer, 3), partial(deletion.erase, leaver), heard)
    assert [(member.user, member.seat) for member in seating.read(code).members] == [(stayer, 3)]


def test_members_who_all_tap_new_game_twice_fill_as_few_tables_as_hold_them():
    everyone = people(8)
    room = room_of(*everyone)
    at_once([partial(room_tables.new_game, room.code, person) for person in everyone * 2])
    assert sorted(Counter(Member.objects.values_list("table", flat=True)).values()) == [4, 4]


@pytest.mark.parametrize("order", [1, -1])
def test_a_member_who_is_removed_as_they_sit_has_no_seat(order):
    owner, member = people(2)
    room = room_of(owner, member)
    code, membership = table_in(room, owner), access.as_member(room.code, member)
    in_line(
        *[partial(tables.sit, code, member), partial(owning.remove, room.code, owner, membership.pk)][::order]
    )
    assert [each.user for each in seating.read(code).members] == [owner]


@pytest.mark.parametrize("order", [1, -1])
def test_a_game_that_ends_as_its_table_becomes_a_room_is_in_the_score_once(order):
    host, friend = people(2)
    code = table_of(host, friend, seats=2, turn_seconds=None)
    make = partial(new_rooms.make_room, code, host)
    in_line(*[partial(actions.resign, start(code).game.id, friend), make, make][::order])
    assert (Room.objects.count(), sorted(RoomResult.objects.values_list("won", flat=True))) == (
        1,
        [False, True],
    )


@pytest.mark.parametrize("order", [1, -1])
def test_a_game_can_end_as_its_room_is_deleted(order):
    host, friend = people(2)
    room = room_of(host, friend)
    game = start(table_in(room, host, friend, turn_seconds=None)).game
    in_line(*[partial(actions.resign, game.id, friend), partial(owning.delete, room.code, host)][::order])
    assert (Game.objects.get().ending, Table.objects.get().room, RoomResult.objects.count()) == (
        "resigned",
        None,
        0,
    )
