"""Who and what the lobby shows, and what it never does."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import blocks
from accounts.models import User
from games.engine.rules import CLASSIC
from games.services import actions
from live import parts
from live.pages import Page
from lobby.services import listing, queue, seating, tables
from tests import starting
from tests.lobby.sitting import guest, public_table, start, table_of
from tests.parts import draw
from tournaments.services import entries, hosting

pytestmark = pytest.mark.usefixtures("later", "db")

EMPTY = {"online": 0, "waiting": [], "tables": [], "tournaments": [], "games": []}


def lobby(client):
    return client.get("/api/v1/lobby/").json()


def tournament(host, name="Club night", **plan):
    return hosting.create(host, hosting.Plan(name, "knockout", CLASSIC, 2, **plan)).code


def test_an_empty_lobby_says_so_offers_something_to_do_and_makes_no_guest(client):
    page = client.get("/lobby/").text
    assert "Nobody else is here" in page
    assert "Invite a friend" in page
    assert lobby(client) == EMPTY
    assert not User.objects.exists()


def test_people_count_once_while_a_page_is_in_view_and_bots_never_do(client, as_user, owner, other, later):
    bot = User.objects.create(username="robby", is_bot=True)
    for user in owner, owner, bot:
        draw(as_user(user), "call")
    draw(as_user(other), "call", state="hidden")
    table_of(owner, bot)
    starting.against_computers(owner, "classic")
    assert lobby(client)["online"] == 1
    assert "Nobody else is here" in draw(as_user(owner), "lobby").text
    assert "2 people here now" in draw(client, "lobby").text
    assert "2 here now" in client.get("/").text
    later(46)
    assert lobby(client) == EMPTY


def test_those_who_wait_are_shown_to_everyone_but_themselves_until_they_go(
    client, as_user, owner, other, later
):
    queue.join(owner)
    queue.join(other, preset="blitz")
    assert lobby(client)["waiting"] == [{"preset": "duel", "people": 1}, {"preset": "blitz", "people": 1}]
    assert "2 waiting" in client.get("/").text
    own = draw(as_user(owner), "lobby").text
    assert (f">{owner.username}<" in own, f">{other.username}<" in own) == (False, True)
    later(7)
    assert lobby(client)["waiting"] == []


def test_nothing_private_is_listed(client, owner, other, stranger):
    table_of(stranger)
    start(table_of(owner, other))
    code = tournament(stranger)
    for number in range(2):
        entries.join(code, guest(number))
    hosting.start(code, stranger)
    assert lobby(client) | {"online": 0} == EMPTY
    assert "/games/" not in draw(client, "lobby").text


def test_a_public_table_is_listed_while_it_has_a_free_seat_and_someone_is_there(client, owner, other, later):
    code = public_table(owner, seats=2)
    assert lobby(client)["tables"] == [code]
    assert "1 free seat" in draw(client, "lobby").text
    later(16)
    assert lobby(client)["tables"] == []
    tables.sit(code, other)
    assert lobby(client)["tables"] == []
    game = start(code).game
    assert (lobby(client)["tables"], lobby(client)["games"]) == ([], [game.id])
    tables.leave(code, other)
    assert (lobby(client)["tables"], lobby(client)["games"]) == ([code], [])


def test_a_slow_public_table_stays_listed_for_three_days_with_nobody_there(client, owner, later):
    code = public_table(owner, turn_hours=24)
    later(timedelta(days=2))
    assert lobby(client)["tables"] == [code]
    later(timedelta(days=2))
    assert lobby(client)["tables"] == []


def test_public_tournaments_are_listed_until_they_are_over_or_forgotten(client, owner, later):
    timed = tournament(owner, public=True, starts_at=timezone.now() + timedelta(days=2))
    untimed = tournament(owner, "<b>Now", public=True)
    assert lobby(client)["tournaments"] == [untimed, timed]
    assert "&lt;b&gt;Now" in draw(client, "lobby").text
    later(timedelta(hours=3))
    assert lobby(client)["tournaments"] == [timed]
    hosting.cancel(timed, owner)
    assert lobby(client)["tournaments"] == []


def test_a_queues_game_is_listed_with_its_computers_named_so_and_a_rematch_is_not(
    client, owner, other, later
):
    queue.join(owner, preset="blitz")
    later(5)
    queue.ask(owner)
    later(5)
    blitz = queue.join(other, preset="blitz").game
    assert lobby(client)["games"] == [blitz.id]
    assert draw(client, "lobby").text.count("<bdi>Computer</bdi>") == 2
    for user in owner, other:
        actions.resign(blitz.id, user)
    queue.join(owner)
    actions.resign(queue.join(other).game.id, owner)
    code = seating.TABLES.get().code
    for user in owner, other:
        tables.sit(code, user)
    assert seating.read(code).is_running
    assert lobby(client)["games"] == []


def test_a_block_hides_each_from_the_other_and_from_nobody_else(client, as_user, owner, other):
    blocks.add(owner, other, other.username)
    codes = {user: public_table(user) for user in (owner, other)}
    queue.join(owner)
    tournament(owner, public=True)
    assert len(lobby(client)["tables"]) == 2
    assert lobby(as_user(owner))["tables"] == [codes[owner]]
    assert lobby(as_user(other)) == EMPTY | {"online": 2, "tables": [codes[other]]}
    assert owner.username not in draw(as_user(other), "lobby").text


def test_many_pages_share_one_reading(owner):
    public_table(owner)
    people = [guest(number) for number in range(20)]

    def queries(viewers):
        with CaptureQueriesContext(connection) as made, parts.sharing({}):
            for viewer in viewers:
                parts.Shown("lobby").draw(Page(viewer, "en", "http", "localhost"))
        return len(made)

    assert queries(people) == queries(people[:1])


@pytest.mark.sqlite
def test_the_lobby_reads_games_and_tables_only_by_indexes_of_the_few_that_it_may_list(owner, other):
    public_table(guest())
    queue.join(owner)
    queue.join(other)
    with CaptureQueriesContext(connection) as made:
        listing.read()
    with connection.cursor() as cursor:
        plans = [row[-1] for each in made for row in cursor.execute(f"EXPLAIN QUERY PLAN {each['sql']}")]
    scans = [line for line in plans if line.startswith("SCAN") and "games_ticket" not in line]
    assert [line for line in scans if "game_clocked" not in line and "table_public" not in line] == []
    assert any("game_clocked" in line for line in plans)
