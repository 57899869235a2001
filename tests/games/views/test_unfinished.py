import re

from games.models import Game
from games.services import history
from games.services.loading import load
from lobby.services import queue
from tests import starting
from tests.accounts.signing import signed_in
from tests.games.playing import rig, roll
from tests.ludo_site.histories import start_daily


def listed(page):
    return re.findall(r'class="entry" href="/games/(\w{12})/"', page.text)


def test_a_game_in_progress_stays_on_the_home_page_ahead_of_newer_ones_that_nobody_has_rolled_in(owner):
    first, second = (starting.against_computers(owner, "one-opponent") for _game in range(2))
    roll(rig(second, 6))
    roll(rig(first, 6))
    unrolled = [starting.local(owner).game.id for _game in range(3)]
    client = signed_in(owner)
    home = client.get("/")
    assert listed(home) == [first.game.id, second.game.id, unrolled[2]]
    assert "Unfinished games (5)" in home.text
    assert listed(client.get("/games/")) == [first.game.id, second.game.id, *reversed(unrolled)]


def test_a_running_clock_comes_first_and_each_tile_shows_its_progress(owner, table, duel):
    roll(rig(table, 1, position="56,-1,-1,-1/56,56,-1,-1 0 0"))
    home = signed_in(owner).get("/")
    assert listed(home) == [duel.game.id, table.game.id]
    assert "1 roll. Home: 1 – 2" in home.text
    assert "Not begun" in home.text


def test_a_dropped_game_ends_with_no_result_and_dropping_it_twice_does_no_harm(owner, table):
    client = signed_in(owner)
    for _tap in range(2):
        assert listed(client.post(f"/games/{table.game.id}/drop/", follow=True)) == []
    game = Game.objects.get()
    assert (game.ending, set(game.seats.values_list("result", flat=True))) == ("void", {""})


def test_a_duel_with_a_person_and_a_ranked_daily_cannot_be_dropped(owner, duel):
    client = signed_in(owner)
    for game_id in (duel.game.id, start_daily(owner)):
        assert client.post(f"/games/{game_id}/drop/").status_code == 409
    assert "Drop this game" not in client.get("/games/").text
    assert not Game.objects.exclude(ending="").exists()


def test_the_level_of_the_queues_computer_or_the_dailys_is_not_taken_for_the_players_choice(owner):
    starting.against_computers(owner, "quick", "master")
    queue.join(owner)
    assert load(queue.play_meanwhile(owner).id).level == "standard"
    start_daily(owner)
    assert history.last_level(owner) == "master"
