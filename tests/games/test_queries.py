"""The hot paths' queries are pinned: a new one costs every move on the site."""

from contextlib import contextmanager

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import tokens
from games.services import timers
from tests.games.playing import move, rig, roll, take_turn
from tests.parts import draw

HTMX = {"HX-Request": "true"}


@contextmanager
def statements(expected):
    with CaptureQueriesContext(connection) as captured:
        yield
    made = [query["sql"] for query in captured if "SAVEPOINT" not in query["sql"]]
    notices = [sql for sql in made if "pg_notify" in sql]
    assert " ".join(sql.split()[0] for sql in made if sql not in notices) == expected
    assert len(notices) == (connection.vendor == "postgresql" and "UPDATE" in expected)


@pytest.mark.parametrize("turns", [0, 80])
def test_a_move_from_the_page_is_the_same_five_statements_early_and_late(client, owner, table, turns):
    table = rig(table, 6)
    while turns > 0 or not table.game.die:
        table, turns = take_turn(table.game.id) if turns else roll(table), turns - 1
    client.force_login(owner)
    page = table.game.get_absolute_url()
    token = client.get(page).context["scene"].choices[0].token
    with statements("SELECT SELECT SELECT UPDATE INSERT"):
        client.post(f"{page}move/", {"version": table.game.version, "token": token}, headers=HTMX)


def test_a_roll_by_the_api_reads_the_caller_and_the_game_and_writes_once(client, owner, table):
    rig(table, 6)
    headers = {"Authorization": f"Bearer {tokens.issue(owner, 'test')}"}
    with statements("SELECT SELECT UPDATE"):
        client.post(
            f"/api/v1/games/{table.game.id}/roll/", {"version": 0}, "application/json", headers=headers
        )


def test_a_computers_whole_turn_and_the_fresh_board_after_it(client, owner, table):
    table = move(roll(rig(table, 3, 6, 6, 2, position="0,-1,-1,-1/-1,-1,-1,-1 0 0")), 0)
    with statements("SELECT UPDATE INSERT"):
        timers.wake(table.game.id, table.game.version)
    client.force_login(owner)
    with statements("SELECT SELECT SELECT SELECT"):
        draw(client, "board", table.game.id, stamp=str(table.game.version))
