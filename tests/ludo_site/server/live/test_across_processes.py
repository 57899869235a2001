"""Pages' live connections to one web process, while changes are made through another."""

import psycopg
import pytest

from stack.site import Stack
from tests.live import until
from tests.ludo_site.operating import in_shell
from tests.tabs import Closed, Tab, Visitor, play, seat_at_a_table

pytestmark = pytest.mark.live

SUSPEND = """
from accounts.models import User
from games.models import Seat
from players.services import moderation
staff = User.objects.create_superuser("chief")
moderation.impose(staff, Seat.objects.get(game={!r}, index=1).user, "suspend", "Rude")
"""


@pytest.fixture(scope="module")
def stack(has_servers):
    with Stack(workers=0, LUDO_RATE_LIMITS="off") as stack:
        yield stack


@pytest.fixture
def players(stack):
    """One on each process."""
    made = [Visitor(web.url).as_guest() for web in stack.webs]
    yield made
    for player in made:
        player.close()


@pytest.fixture
def game_id(players):
    return players[0].call(f"tables/{seat_at_a_table(*players)}/start")["game"]


def test_a_table_shows_who_sits_down_and_then_leads_to_its_game(players):
    code = seat_at_a_table(players[0])
    hosts = players[0].open(f"/tables/{code}/")
    players[1].call(f"tables/{code}/sit", name="Asha")
    assert "Asha" in hosts.next("table")["html"]
    guests = players[1].open(f"/tables/{code}/")
    game_id = players[0].call(f"tables/{code}/start")["game"]
    assert until(lambda: guests.next("table")["go"]) == f"/games/{game_id}/"


def test_watchers_hold_no_database_connection(stack, players, game_id):
    first = players[1].open(f"/games/{game_id}/")
    players[1].tabs += [Tab(players[1], dict(first.parts)) for _tab in range(60)]
    version = play(players, game_id, 4)["version"]
    for tab in players[1].tabs:
        tab.board_at(version)
    with psycopg.connect(stack.postgres.url) as database:
        query = "SELECT count(*) FROM pg_stat_activity WHERE backend_type = 'client backend'"
        assert database.execute(query).fetchone()[0] <= 2 * 13 + 1


def test_a_board_misses_nothing_when_the_database_restarts(stack, players, game_id):
    tab = players[1].open(f"/games/{game_id}/")
    tab.board_at(play(players, game_id)["version"])
    stack.postgres.stop()
    stack.postgres.start()
    for player in players:
        until(lambda player=player: player.get("/healthz").status_code == 200)
    version = play(players, game_id)["version"]
    assert tab.board_at(version)[-1]["version"] == version


def test_a_suspension_ends_the_players_connection(stack, players, game_id):
    tab = players[1].open("/rules/")
    in_shell(stack.environment, SUSPEND.format(game_id))
    with pytest.raises(Closed):
        tab.next("board")
