from games.engine.house import house_rules
from games.models import Game
from games.services import actions
from games.services.loading import load
from lobby.services import queue
from tests.lobby.sitting import guest
from tests.parts import draw


def join(as_user, user):
    return as_user(user).post("/api/v1/queue/", {"preset": "blitz"}, "application/json").json()


def test_four_people_start_at_once_and_the_duels_queue_is_left_alone(as_user, owner, later):
    queue.join(owner)
    people = [guest(number) for number in range(4)]
    answers = [join(as_user, user) for user in people]
    assert [answer["status"] for answer in answers] == ["waiting"] * 3 + ["matched"]
    game = load(answers[3]["game"])
    assert ({seat.user for seat in game.seats}, game.state.rules) == (
        set(people),
        house_rules("blitz", seats=4),
    )
    assert (game.game.has_clock, game.game.rated, {queue.ask(user).game for user in people}) == (
        True,
        False,
        {game.game},
    )
    assert queue.ask(owner).status == "waiting"


def test_ten_seconds_after_the_first_joined_those_who_are_there_start_with_computers(
    owner, other, stranger, later
):
    for user in (owner, stranger):
        queue.join(user, preset="blitz")
    later(5)
    queue.ask(owner)
    later(4)
    assert (len(queue.party_of(queue.join(other, preset="blitz")).tickets), Game.objects.count()) == (2, 0)
    later(1)
    seats = load(queue.ask(other).game.id).seats
    assert ({seat.user for seat in seats}, sum(seat.computer for seat in seats)) == ({owner, other, None}, 2)


def test_someone_who_left_a_blitz_can_find_new_opponents_while_it_goes_on(as_user, db, later):
    people = [guest(number) for number in range(4)]
    game_id = [join(as_user, user) for user in people][3]["game"]
    assert join(as_user, people[0]) == {"status": "matched", "game": game_id}
    actions.resign(game_id, people[0])
    assert join(as_user, people[0])["status"] == "waiting"


def test_a_hidden_tab_is_paired_with_nobody(as_user, owner, other, later):
    hidden = as_user(owner)
    hidden.post("/queue/")
    assert "Finding an opponent" in draw(hidden, "queue", state="hidden").text
    assert queue.join(other).status == "waiting"
    assert draw(hidden, "queue").go
