"""Accepting either game, blocks and cooldowns in the queue, and playing the computer meanwhile."""

from datetime import timedelta

import pytest

from accounts import blocks
from games.models import Game
from games.services.loading import load
from lobby.models import Ticket
from lobby.services import queue
from players.services import merging
from tests.games.playing import play_to_the_end
from tests.lobby.sitting import cool_down, guest
from tests.parts import draw, news_for

pytestmark = pytest.mark.usefixtures("later", "db")


def people_in(game):
    return {seat.user for seat in load(game.id).seats} - {None}


@pytest.mark.parametrize(
    ("waiting", "comes", "rules", "players"),
    [
        (["either"], "either", "duel", [0, 1]),
        (["duel"], "either", "duel", [0, 1]),
        (["either"], "duel", "duel", [0, 1]),
        (["either"], "blitz", "house", [0, 1]),
        (["blitz"], "either", "house", [0, 1]),
        (["blitz", "duel"], "either", "duel", [1, 2]),
        (["duel"], "blitz", None, []),
    ],
)
def test_someone_who_has_waited_long_plays_the_first_to_accept_their_game(
    waiting, comes, rules, players, later
):
    people = [guest(number) for number in range(len(waiting) + 1)]
    for user, preset in zip(people, waiting, strict=False):
        queue.join(user, True, preset)
    for _step in range(4):
        later(5)
        assert all(queue.ask(user).game is None for user in people[:-1])
    game = queue.join(people[-1], preset=comes).game
    assert (game and game.rules) == rules
    assert (people_in(game) if game else set()) == {people[each] for each in players}


def test_someone_who_accepts_either_fills_a_blitz_before_a_duel(as_user):
    people = [guest(number) for number in range(5)]
    for user, preset in zip(people, ["duel", "blitz", "blitz", "blitz"], strict=False):
        queue.join(user, preset=preset)
    answer = as_user(people[4]).post("/api/v1/queue/", {"preset": "either"}, "application/json").json()
    assert people_in(Game.objects.get(id=answer["game"])) == set(people[1:])


@pytest.mark.parametrize("preset", ["duel", "either"])
@pytest.mark.parametrize("blocker", [0, 1])
def test_a_block_holds_both_ways_and_costs_neither_their_place(owner, other, stranger, preset, blocker):
    pair = [owner, other]
    blocks.add(pair[blocker], pair[1 - blocker], "them")
    assert [queue.join(user, preset=preset).game for user in pair] == [None, None]
    assert people_in(queue.join(stranger).game) == {owner, stranger}


def test_a_third_person_does_not_bring_two_with_a_block_into_one_blitz(owner, other, stranger, later):
    blocks.add(owner, other, "them")
    for user in owner, other, stranger:
        queue.join(user, preset="blitz")
        later(1)
    for _step in range(2):
        later(3)
        for user in owner, other, stranger:
            queue.ask(user)
    later(1)
    assert people_in(queue.ask(stranger).game) == {owner, stranger}


def test_someone_with_a_cooldown_is_told_why_and_can_join_once_it_is_over(as_user, owner, later):
    cool_down(owner)
    page = as_user(owner)
    assert "again in 2 minutes" in page.post("/queue/", follow=True).text
    assert page.post("/api/v1/queue/", {}, "application/json").json()["code"] == "cooldown"
    assert not Ticket.objects.exists()
    later(121)
    assert page.post("/queue/").url == "/queue/"


def test_the_lobby_offers_what_was_last_accepted_and_at_first_either(as_user, owner):
    page = as_user(owner)
    assert 'value="either" checked' in page.get("/lobby/").text
    page.post("/queue/", {"preset": "blitz"})
    page.post("/queue/leave/")
    assert 'value="blitz" checked' in page.get("/lobby/").text
    page.post("/queue/", {"preset": "nonsense"})
    assert Ticket.objects.get().preset == "blitz"


@pytest.mark.parametrize("preset", ["either", "blitz"])
def test_a_person_plays_the_computer_is_called_and_finds_that_game_again(
    as_user, owner, other, later, preset
):
    page = as_user(owner)
    page.post("/queue/", {"preset": preset})
    later(5)
    draw(page, "queue")
    later(5)
    assert draw(page, "queue").go == "/queue/"
    meanwhile = page.get("/queue/").url
    board = page.get(meanwhile)
    assert "Finding an opponent" in board.text
    for _step in range(20):
        later(5)
        assert news_for(page, board).go is None
    found = queue.join(other, preset="either").game
    assert people_in(found) == {owner, other}
    assert found.get_absolute_url() in news_for(page, board).text
    assert "Your other game is kept" in page.get(found.get_absolute_url()).text
    play_to_the_end(found.id)
    assert (
        f'id="earlier-game" class="button quiet" href="{meanwhile}"'
        in page.get(found.get_absolute_url()).text
    )
    assert "Finding an opponent" not in page.get(meanwhile).text
    page.post("/queue/")
    assert page.post("/queue/computer/").url == meanwhile
    assert Game.objects.count() == 2


def test_other_pages_stop_holding_a_wait_after_half_an_hour(as_user, owner, other, later):
    page = as_user(owner)
    page.post("/queue/")
    Ticket.objects.update(joined_at=Ticket.objects.get().joined_at - timedelta(minutes=30))
    assert "no longer in the queue" in page.post("/queue/computer/", follow=True).text
    assert "no longer in the queue" in draw(page, "searching").text
    later(7)
    assert queue.join(other).game is None


@pytest.mark.parametrize(("back", "to"), [("/rules/", "/rules/"), ("//example.org/", "/lobby/")])
def test_stopping_the_wait_stays_on_the_page_if_that_is_ours(as_user, owner, back, to):
    queue.join(owner)
    assert as_user(owner).post("/queue/leave/", {"next": back}).url == to
    assert not Ticket.objects.exists()


@pytest.mark.parametrize("seconds_away", [61, 3600])
def test_a_page_that_was_hidden_too_long_says_that_the_wait_is_over(as_user, owner, later, seconds_away):
    page = as_user(owner)
    page.post("/queue/")
    board = page.post("/queue/computer/", follow=True)
    later(seconds_away)
    assert "no longer in the queue" in news_for(page, board).text
    page.post("/queue/leave/")
    assert "no longer in the queue" not in news_for(page, board).text


def test_a_cooldown_ends_the_wait_of_a_guest_who_signs_in_to_it(owner, other):
    cool_down(owner)
    queue.join(visitor := guest())
    merging.merge(visitor, owner)
    assert queue.join(other).game is None
