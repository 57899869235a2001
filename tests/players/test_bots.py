from daily.models import Attempt
from games.services import actions
from lobby.models import Ticket
from lobby.services import queue, ratings
from tests import starting
from tests.accounts.signing import become_guest, signed_in
from tests.games.playing import once_both_have_rolled
from tests.lobby.sitting import start, table_of
from tests.ludo_site.histories import resigned_daily


def declare(user):
    signed_in(user).post("/accounts/bot/", {"for_good": "on"})
    user.refresh_from_db()


def test_only_an_account_that_confirms_it_becomes_a_bot(client, owner):
    become_guest(client)
    assert client.post("/api/v1/bot/").status_code == 403
    signed_in(owner).post("/accounts/bot/")
    owner.refresh_from_db()
    assert not owner.is_bot
    declare(owner)
    assert "This account is a bot" in signed_in(owner).get("/accounts/settings/").text


def test_a_bot_leaves_the_boards_the_ratings_and_the_queues(owner, other):
    resigned_daily(owner)
    actions.resign(once_both_have_rolled(starting.start("duel", [owner, other])).game.id, other)
    queue.join(owner)
    assert (Attempt.objects.get().listed, len(ratings.top_provisional())) == (True, 2)
    declare(owner)
    assert (Attempt.objects.get().listed, [row.name for row in ratings.top_provisional()]) == (
        False,
        ["bram"],
    )
    client = signed_in(owner)
    assert client.get("/api/v1/daily/today/leaderboard/").json()["me"]["rank"] is None
    for body in ({}, {"preset": "blitz"}):
        assert client.post("/api/v1/queue/", body, "application/json").status_code == 403
    assert not Ticket.objects.exists()


def test_a_bot_is_labelled_wherever_it_appears(client, owner, other):
    declare(owner)
    code = table_of(owner, other, seats=2)
    assert '<span class="badge">bot</span>' in client.get(f"/tables/{code}/").text
    game_id = start(code).game.id
    assert [seat["bot"] for seat in client.get(f"/api/v1/games/{game_id}/").json()["seats"]] == [True, False]
    assert "ada · bot" in client.get(f"/games/{game_id}/").text
    assert '<span class="badge">Bot</span>' in client.get("/players/ada/").text
    assert "ada (bot)" in client.get("/players/bram/").text
