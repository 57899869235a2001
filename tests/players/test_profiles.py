from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.models import Game
from games.services import actions
from players.views.profiles import PAGE, results_by_mode
from tests import starting
from tests.accounts.signing import become_guest, signed_in
from tests.games.playing import once_both_have_rolled
from tests.ludo_site.histories import resigned_daily


def test_win_rates_leave_out_assisted_local_and_unfinished_games(client, owner, other):
    for loser in (other, other, owner):
        actions.resign(once_both_have_rolled(starting.start("duel", [owner, other])).game.id, loser)
    actions.resign(starting.against_computers(owner, "duel").game.id, owner)
    assisted = actions.resign(starting.against_computers(owner, "quick").game.id, owner).game
    Game.objects.filter(id=assisted.id).update(assisted=True)
    actions.resign(starting.local(owner).game.id, owner)
    starting.against_computers(owner, "classic")
    assert [(row.name, row.won, row.lost, row.assisted, row.win_rate) for row in results_by_mode(owner)] == [
        ("Quick", 0, 0, 1, None),
        ("Duel with a computer", 0, 1, 0, 0),
        ("Duel with a person", 2, 1, 0, 67),
    ]
    assert client.get("/players/ada/").text.count('<span class="badge">Assisted') == 1


def test_only_the_owner_sees_settings_and_local_games(owner, other):
    game = actions.resign(starting.local(owner, names=["Tom", "<Granny>"]).game.id, owner).game
    own, theirs = (signed_in(user).get("/players/ada/").text for user in (owner, other))
    for private in (game.id, "&lt;Granny&gt; won", 'class="button" href="/accounts/settings/"'):
        assert private in own
        assert private not in theirs


def test_others_see_only_the_result_of_a_daily_until_its_day_closes(client, owner):
    game_id = resigned_daily(owner)
    page = client.get("/players/ada/").text
    assert "Resigned" in page
    assert game_id not in page
    assert game_id in signed_in(owner).get("/players/ada/").text
    with time_machine.travel(timezone.now() + timedelta(days=2)):
        assert game_id in client.get("/players/ada/").text


def test_the_history_is_paged_in_a_fixed_number_of_queries(client, owner):
    def read(page):
        with CaptureQueriesContext(connection) as queries:
            lines = client.get("/players/ada/", {"page": page}).context["lines"]
        return [line.view.id for line in lines], len(queries)

    first = starting.against_computers(owner, "quick").game.id
    queries = read(1)[1]
    newer = [starting.against_computers(owner, "quick").game.id for _game in range(PAGE)]
    assert read(1) == read("junk") == (newer[::-1], queries)
    assert read(2)[0] == read(10**30)[0] == [first]


def test_a_name_in_another_case_leads_to_the_profile(client, owner):
    assert client.get("/players/ADA/").url == "/players/ada/"


@pytest.mark.parametrize("name", ["nobody", "cIeo", "%00", "é"])
def test_an_unknown_name_is_not_found(client, stranger, name):
    assert client.get(f"/players/{name}/").status_code == 404


def test_a_guests_page_is_theirs_alone(client, db):
    path = become_guest(client).get_absolute_url()
    assert (client.get(path).status_code, Client().get(path).status_code) == (200, 404)
