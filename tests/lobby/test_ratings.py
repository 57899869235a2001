from datetime import timedelta

import pytest
from django.template.loader import render_to_string

from accounts.models import User
from games.models import Game
from games.services import actions
from lobby.models import Rating, RatingChange
from lobby.services import ratings
from tests import starting
from tests.games.playing import once_both_have_rolled, play_to_the_end, wake

pytestmark = pytest.mark.usefixtures("later")


def beat(winner, loser):
    return actions.resign(once_both_have_rolled(starting.start("duel", [winner, loser])).game.id, loser).game


def settle(better, worse):
    for _round in range(7):
        beat(worse, better)
        beat(better, worse)


def test_a_duel_between_two_accounts_moves_both_ratings(owner, other):
    table = play_to_the_end(starting.start("duel", [owner, other]).game.id)
    winner, loser = (
        ratings.standing(table.seats[seat].user) for seat in (table.game.winner, 1 - table.game.winner)
    )
    assert (round(winner.rating), round(winner.deviation), winner.games, winner.wins) == (1662, 290, 1, 1)
    assert (round(loser.rating), round(loser.deviation), loser.games, loser.wins) == (1338, 290, 1, 0)
    assert winner.provisional
    assert winner.rank is None


def test_a_forfeit_is_a_rated_loss(owner, other, later):
    game = starting.start("duel", [owner, other]).game
    Game.objects.filter(id=game.id).update(missed_turns=[2, 0])
    later(31)
    assert wake(game.id).game.ending == "forfeit"
    assert ratings.standing(owner).rating < 1500 < ratings.standing(other).rating


def test_games_with_a_guest_or_a_computer_local_games_and_void_games_are_not_rated(owner, other, later):
    beat(owner, User.objects.create(username="Guest-0001", is_guest=True))
    beat(None, owner)
    actions.resign(starting.local(owner).game.id, owner)
    void = starting.start("duel", [owner, other]).game
    later(31)
    assert wake(void.id).game.ending == "void"
    assert not Rating.objects.exists()
    assert not RatingChange.objects.exists()


def test_a_duel_whose_seats_came_to_one_account_is_not_rated(owner):
    beat(owner, owner)
    assert ratings.standing(owner) is None


def test_the_end_screen_shows_both_changes_to_players_and_watchers(owner, other, client, as_user):
    address = beat(owner, other).get_absolute_url()
    for viewer in (client, as_user(other)):
        page = viewer.get(address).text
        assert all(text in page for text in ("Rating of ada", "1662", "+162", "1338", "−162"))


def test_settled_ratings_are_ranked_and_provisional_ones_listed_apart(owner, other, stranger, client):
    settle(owner, other)
    beat(stranger, other)
    assert [(row.rank, row.name) for row in ratings.top_players()] == [(1, "ada"), (2, "bram")]
    assert ratings.standing(other).rank == 2
    assert ratings.standing(stranger).rating > ratings.standing(owner).rating
    ranked, provisional = client.get("/ratings/").text.split("Still provisional")
    assert "/players/ada/" in ranked
    assert "cleo" not in ranked
    assert f"{ratings.standing(stranger).rating:.0f}?" in provisional


@pytest.mark.parametrize("change", [{"is_barred": True}, {"is_active": False}])
@pytest.mark.parametrize("play", [beat, settle])
def test_barred_and_suspended_players_stay_off_the_table(owner, other, client, change, play):
    play(owner, other)
    User.objects.filter(id=owner.id).update(**change)
    page = client.get("/ratings/").text
    assert "/players/ada/" not in page
    assert "/players/bram/" in page
    assert ratings.standing(owner).rank is None
    assert ratings.standing(other).rank == (1 if play is settle else None)


def test_idleness_makes_a_rating_provisional_again_and_its_next_change_larger(owner, other, later):
    settle(owner, other)
    before = ratings.standing(owner)
    assert not before.provisional
    later(timedelta(days=365))
    idle = ratings.standing(owner)
    assert (idle.rating, idle.provisional, idle.rank) == (before.rating, True, None)
    assert idle.skill.deviation > 200
    assert ratings.top_players() == []
    beat(owner, other)
    assert ratings.standing(owner).rating - before.rating > 70


def test_a_profile_marks_a_provisional_rating(owner, other):
    def profile():
        return render_to_string("lobby/_profile.html", {"player": owner})

    assert "No rated duels yet" in profile()
    beat(owner, other)
    assert "1662?" in profile()
    assert "Provisional" in profile()
    settle(owner, other)
    assert "Provisional" not in profile()


def test_the_table_takes_two_queries_however_many_it_lists(
    owner, other, stranger, client, django_assert_num_queries
):
    settle(owner, other)
    beat(stranger, other)
    with django_assert_num_queries(2):
        client.get("/ratings/")
