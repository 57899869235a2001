import json

import pytest

from daily import personal_data
from daily.models import Attempt, Week
from daily.services import attempts, rulings, streaks
from games.models import Seat
from games.services.loading import load
from tests.daily.playing import DAY, begin, board, check_the_books, finish, grade, guest, lose, resign, win
from tests.games.playing import take_turn


def sign_in(visitor, account):
    personal_data.merge(visitor, account)
    Seat.objects.filter(user=visitor).update(user=account)
    visitor.delete()
    check_the_books()


def change(user, **fields):
    vars(user).update(fields)
    user.save()
    personal_data.standing_changed(user)
    check_the_books()


def test_a_guests_attempt_is_ranked_once_they_create_an_account(day):
    visitor = guest()
    grade(win(visitor), 80)
    assert board() == []
    change(visitor, is_guest=False, username="newcomer")
    assert board() == board("skill") == board("week") == [(1, "newcomer")]


@pytest.mark.parametrize(("field", "off"), [("is_barred", True), ("is_active", False)])
def test_a_barred_or_suspended_player_leaves_every_board_until_it_is_lifted(day, owner, other, field, off):
    grade(win(owner, 50), 90)
    grade(win(other, 60), 80)
    change(owner, **{field: off})
    assert board() == board("skill") == board("week") == [(1, "bram")]
    change(owner, **{field: not off})
    assert board() == board("skill") == board("week") == [(1, "ada"), (2, "bram")]


def test_lifting_a_bar_does_not_restore_a_struck_result(day, owner):
    rulings.strike(win(owner).id, "Scouted")
    change(owner, is_barred=True)
    change(owner, is_barred=False)
    assert board() == []


@pytest.mark.parametrize("finishes_first", [True, False])
def test_signing_in_makes_the_guests_game_unranked_and_uses_up_the_day(day, owner, finishes_first):
    visitor = guest()
    game_id = begin(visitor)
    if finishes_first:
        finish(game_id)
    sign_in(visitor, owner)
    assert attempts.play(owner, day) == (game_id, False)
    if not finishes_first:
        finish(game_id)
    personal_data.standing_changed(owner)
    assert board() == []
    assert streaks.of(owner.id).current == 1


@pytest.mark.parametrize("own", [lose, resign])
def test_a_guests_better_result_does_not_replace_the_accounts(day, owner, own):
    kept, visitor = own(owner), guest()
    better = win(visitor)
    sign_in(visitor, owner)
    assert list(Attempt.objects.all()) == [kept]
    assert board() == [(1, "ada")]
    assert load(better.game_id).seats_of(owner) == [0]


def test_an_unfinished_attempt_gives_way_to_a_guest_who_has_seen_further(day, owner):
    own, visitor = begin(owner), guest()
    scouted = win(visitor)
    sign_in(visitor, owner)
    assert load(own).game.ending == "void"
    assert attempts.play(owner, day) == (scouted.game_id, False)
    assert board() == []


def test_a_guest_who_has_seen_nothing_new_costs_nothing_and_cannot_scout_on(day, owner):
    own, visitor = begin(owner), guest()
    spare = begin(visitor)
    take_turn(own)
    take_turn(spare)
    sign_in(visitor, owner)
    assert load(spare).game.ending == "void"
    finish(own)
    assert board() == [(1, "ada")]


def test_a_second_guest_cannot_improve_on_the_first(day, owner):
    first, second = guest(1), guest(2)
    kept = lose(first)
    win(second)
    sign_in(first, owner)
    sign_in(second, owner)
    assert list(Attempt.objects.values_list("id", "ranked")) == [(kept.id, False)]


@pytest.mark.parametrize(
    "remove",
    [personal_data.erase, lambda user: user.delete(), lambda user: user.seats.first().game.delete()],
)
def test_deletion_by_any_route_moves_the_others_up(day, owner, other, remove):
    grade(win(owner, 50), 90)
    grade(win(other, 60), 80)
    remove(owner)
    assert board() == board("skill") == board("week") == [(1, "bram")]
    assert Attempt.objects.get().user == other
    assert {week.user for week in Week.objects.all()} == {other}
    check_the_books()


def test_the_export_holds_results_and_strikes_but_no_seed(day, clock, owner):
    grade(win(owner, 50), 90)
    clock.shift(DAY / 2)
    rulings.strike(lose(owner).id, "Scouted")
    data = personal_data.export(owner)["daily"]
    assert [(each["date"], each["outcome"], each["strike_reason"]) for each in data["attempts"]] == [
        ("2031-03-10", "won", ""),
        ("2031-03-11", "lost", "Scouted"),
    ]
    assert data["weeks"][0] == {"ending": "2031-03-10", "accuracy": 18.0, "days": 1}
    assert day.dice.seed not in json.dumps(data)
