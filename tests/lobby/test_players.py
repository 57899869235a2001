import json
from datetime import timedelta

import pytest

from accounts.models import User
from games.services import actions
from lobby import personal_data, tasks
from lobby.models import Rating, RatingChange, Table, Ticket
from lobby.services import queue, ratings, seating, tables
from players.services import deletion, export, merging
from tests import starting
from tests.games.playing import once_both_have_rolled
from tests.lobby.sitting import table_of


@pytest.fixture
def guest(db):
    return User.objects.create(username="Guest-0001", is_guest=True)


@pytest.fixture
def busy_player(owner, other, later):
    """`owner` with one of everything."""
    actions.resign(once_both_have_rolled(starting.start("duel", [owner, other])).game.id, other)
    queue.join(owner)
    return owner


def counts():
    return [model.objects.count() for model in (Ticket, Table, Rating, RatingChange)]


def test_a_guest_who_signs_in_keeps_their_place_and_their_links(guest, owner, other, later):
    sent, taken = table_of(guest), table_of(other)
    later(10)
    tables.sit(taken, guest)
    queue.join(guest)
    merging.merge(guest, owner)
    assert queue.ask(owner).status == "waiting"
    assert [seating.read(code).member(owner).seat for code in (sent, taken)] == [0, 1]


def test_signing_in_never_sets_someone_against_themselves(guest, owner, later):
    code = table_of(owner)
    queue.join(owner)
    later(10)
    tables.sit(code, guest)
    queue.join(guest)
    personal_data.merge(guest, owner)
    assert [member.user for member in seating.read(code).members] == [owner]
    assert queue.ask(owner).status == "waiting"
    assert Ticket.objects.count() == 1


def test_an_export_is_json_and_holds_only_the_players_own_data(busy_player, other):
    data = json.loads("".join(export.as_json(busy_player)))["duels"]
    assert all(data.values())
    assert round(data["rating"]["rating"]) == round(data["rating_changes"][0]["after"]) == 1662
    assert Table.objects.get().code not in "".join(export.as_json(busy_player))
    assert {key for key, value in personal_data.export(other)["duels"].items() if value} == {
        "rating",
        "rating_changes",
    }


def test_forgetting_a_player_leaves_only_the_opponents_rating(busy_player, other):
    deletion.erase(busy_player)
    assert counts() == [0, 1, 1, 1]
    assert round(ratings.standing(other).rating) == 1338


def test_pruning_takes_only_what_is_spent(busy_player, later):
    tasks.prune()
    assert counts() == [1, 1, 2, 2]
    later(timedelta(days=2))
    tasks.prune()
    assert counts() == [0, 1, 2, 2]
    later(timedelta(days=7))
    tasks.prune()
    assert counts() == [0, 0, 2, 2]
