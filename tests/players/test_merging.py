from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.db import connection
from django.test import Client

from accounts import tokens
from accounts.models import User
from daily.models import Attempt
from games.services import actions
from games.services.loading import load
from players.services import merging
from tests import starting
from tests.accounts.signing import PASSWORD, become_guest, sign_in, sign_up
from tests.games.playing import once_both_have_rolled
from tests.ludo_site.histories import make_moderator, resigned_daily


@pytest.fixture
def guest(client, db):
    return become_guest(client)


def holders(table):
    return [seat.user for seat in load(table.game.id).seats]


@pytest.mark.parametrize("path", ["/accounts/signup/", "/accounts/login/", "/admin/login/"])
def test_a_guest_can_reach_every_entrance(client, guest, path):
    assert 'type="password"' in client.get(path).text


def test_signing_up_turns_the_guest_into_the_account(client, guest):
    table, token, old_key = starting.local(guest), tokens.issue(guest, "guest"), client.session.session_key
    resigned_daily(guest)
    assert not Attempt.objects.get().listed
    sign_up(client, "dora")
    account = get_user(client)
    assert (account.pk, account.username, account.is_guest, account.speed) == (
        guest.pk,
        "dora",
        False,
        "fast",
    )
    assert holders(table) == [account, account]
    assert Attempt.objects.get().listed
    assert not Session.objects.filter(pk=old_key).exists()
    assert client.session.get_expiry_age() == 365 * 24 * 3600
    assert tokens.owner(token) is None


def test_a_refused_sign_up_or_sign_in_leaves_the_guest_as_they_were(client, guest, owner, other):
    table = starting.against_computers(guest, "one-opponent")
    User.objects.filter(pk=other.pk).update(is_active=False)
    sign_up(client, "ada")
    sign_in(client, "ada", "wrong")
    sign_in(client, "bram")
    client.post("/admin/login/", {"username": "ada", "password": PASSWORD})
    assert get_user(client).is_guest
    assert holders(table) == [guest, None]


def test_signing_in_moves_the_guests_games_to_the_account(client, guest, owner, other):
    local, duel = starting.local(guest), starting.start("duel", [other, guest])
    resigned_daily(guest)
    sign_in(client, "ada")
    assert (get_user(client), get_user(client).speed) == (owner, "normal")
    assert (holders(local), holders(duel)) == ([owner, owner], [other, owner])
    assert not load(duel.game.id).game.ending
    assert list(Attempt.objects.values_list("user", "ranked")) == [(owner.pk, False)]
    assert not User.objects.filter(pk=guest.pk).exists()


def test_signing_in_to_the_admin_merges_too(client, guest):
    moderator, table = make_moderator(), starting.against_computers(guest, "one-opponent")
    client.post("/admin/login/", {"username": " Mona ", "password": PASSWORD})
    assert get_user(client) == moderator
    assert holders(table) == [moderator, None]


def test_nobody_ends_up_in_both_seats_of_a_duel(client, guest, owner):
    over, running = starting.start("duel", [guest, owner]), starting.start("duel", [owner, guest])
    actions.resign(once_both_have_rolled(over).game.id, guest)
    sign_in(client, "ada")
    assert (holders(over), holders(running)) == ([None, owner], [owner, None])
    assert (load(over.game.id).game.winner, load(running.game.id).game.ending) == (1, "void")


def test_a_guest_who_has_just_signed_up_in_another_tab_is_not_merged_away(client, guest, owner):
    table = starting.against_computers(guest, "one-opponent")
    sign_up(client, "dora")
    merging.merge(guest=guest, account=owner)
    assert holders(table)[0].username == "dora"


@pytest.mark.postgres
def test_of_people_who_race_for_look_alike_names_one_wins_and_the_rest_stay_guests(transactional_db):
    names = ["lili", "LILI", "1i1i", "IiIi", "llll", "l1l1"]
    clients, start = [Client() for _name in names], Barrier(len(names))
    for client in clients:
        become_guest(client)

    def race(client, name):
        try:
            start.wait()
            return sign_up(client, name).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(names)) as pool:
        statuses = list(pool.map(race, clients, names))
    assert sorted(statuses) == [200] * 5 + [302]
    assert [get_user(client).is_guest for client in clients] == [status == 200 for status in statuses]
