"""Nobody can spoil a game of three or four."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Game
from games.presentation import words
from games.services import actions, audit, timers
from games.services.loading import load
from games.services.starting import new_dice
from games.viewing import view_of
from lobby.services import queue, seating, table_games, tables
from players.services import deletion, merging, moderation
from study.services import reviews
from tests.games.playing import once_both_have_rolled, play_to_the_end, refused, rig, take_turn, wake
from tests.lobby.sitting import guest, start, table_of
from tests.ludo_site.histories import make_moderator


@pytest.fixture
def three(owner, other, stranger, later):
    return table_of(owner, other, stranger, seats=3, tokens=2)


def run_out(game_id, later):
    later(31)
    return wake(game_id)


@pytest.mark.parametrize("how", ["resigns", "is suspended", "is deleted"])
def test_the_others_play_on_whatever_happens_to_one(three, other, how):
    game_id = start(three).game.id
    if how == "resigns":
        actions.resign(game_id, other)
    elif how == "is suspended":
        moderation.impose(make_moderator(), other, "suspend", "Rude")
    else:
        deletion.erase(other)
    assert (load(game_id).game.ending, load(game_id).seats[1].left) == ("", True)
    assert len(seating.read(three).seated) == (3 if how == "resigns" else 2)
    table = play_to_the_end(game_id)
    assert (table.game.ending, table.seats[1].result, audit.fault(table)) == ("home", "lost", "")


def test_someone_who_never_comes_forfeits_their_own_seat_and_no_more(three, later):
    table = start(three)
    for _ in range(100):
        table = run_out(table.game.id, later) if table.state.turn == 0 else take_turn(table.game.id)
        if table.seats[0].left:
            break
    assert (table.seats[0].left, table.game.ending, table.game.missed_turns) == (True, "", [0, 0, 0])
    assert view_of(table, table.seats[1].user).deadline is None


def test_a_game_that_everyone_has_left_to_its_clock_is_void(three, later):
    table = start(three)
    for _ in range(100):
        if (table := run_out(table.game.id, later)).game.ending:
            break
    assert (table.game.ending, {seat.result for seat in table.seats}) == ("void", {""})
    assert not seating.read(three).is_running


def test_the_last_person_to_forfeit_does_not_void_a_place_that_was_taken(owner, other, later):
    table = start(table_of(owner, other, seats=3, rules="family", tokens=2))
    table = rig(table, position="56,56/-1,-1/-1,-1 1 0 f0")
    while not table.game.ending:
        table = run_out(table.game.id, later)
    assert (table.game.ending, table.seats[0].result, table.seats[1].left) == ("home", "won", True)


def test_once_everyone_has_resigned_the_computers_play_it_out(three):
    table = start(three)
    for seat in table.seats:
        actions.resign(table.game.id, seat.user)
    assert (wake(table.game.id).game.ending, [member.wins for member in seating.read(three).members]) == (
        "home",
        [0, 0, 0],
    )


def test_signing_in_during_a_game_keeps_the_seat_under_the_accounts_name(owner, other):
    visitor = guest()
    code = table_of(owner)
    tables.sit(code, visitor, name="Nani")
    game_id = start(code).game.id
    assert view_of(load(game_id), owner).seats[1].name == "Nani"
    merging.merge(guest=visitor, account=other)
    view = view_of(load(game_id), other)
    assert (view.you, view.seats[1].name, view.is_playing, seating.read(code).member(other).seat) == (
        (1,),
        "bram",
        True,
        1,
    )


def test_signing_in_as_another_player_of_the_game_gives_up_only_the_guests_seat(owner, other):
    visitor = guest()
    code = table_of(owner, other, visitor)
    game_id = start(code).game.id
    merging.merge(guest=visitor, account=other)
    assert [(seat.user, seat.left) for seat in load(game_id).seats[:3]] == [
        (owner, False),
        (other, False),
        (None, True),
    ]
    assert len(seating.read(code).members) == 2


def test_with_no_clock_a_computer_can_cover_a_seat_until_its_owner_is_back(owner, other, later, as_user):
    game_id = rig(start(table_of(owner, other, seats=2, turn_seconds=None)), 1, 2).game.id
    later(119)
    with refused(409, "too_soon"):
        actions.cover(game_id, other, 0)
    later(2)
    with refused(409, "too_soon"):
        actions.cover(game_id, owner, 0)
    assert (
        as_user(other)
        .post(f"/api/v1/games/{game_id}/cover/", {"version": 0}, "application/json")
        .json()["seats"][0]["covered"]
    )
    with refused(409, "not_your_turn"):
        actions.roll(game_id, owner, 1)
    assert wake(game_id).state.turn == 1
    later(600)
    with refused(409, "too_soon"):
        actions.cover(game_id, owner, 2)
    assert "I am back" in as_user(owner).get(f"/games/{game_id}/").text
    for _tap in range(2):
        assert as_user(owner).post(f"/api/v1/games/{game_id}/back/").json()["version"] == 3
    assert view_of(take_turn(game_id), owner).your_turn


def test_a_clocked_seat_cannot_be_covered(three, other, later):
    game_id = start(three).game.id
    later(200)
    with refused(409, "too_soon"):
        actions.cover(game_id, other, 0)


def test_a_game_with_no_clock_waits_lets_others_start_and_expires_after_30_idle_days(owner, other, later):
    game_id = start(table_of(owner, other, turn_seconds=None)).game.id
    actions.resign(start(table_of(owner, other, seats=2)).game.id, owner)
    later(timedelta(days=29))
    take_turn(game_id)
    later(timedelta(days=29))
    assert wake(game_id).game.ending == ""
    later(timedelta(days=31))
    assert (timers.sweep(), wake(game_id).game.ending) == (1, "expired")
    assert not Game.objects.filter(ending="").exists()


def test_each_player_has_their_own_yard_nearest_and_any_of_them_can_react(three, stranger, as_user):
    game_id = start(three).game.id
    client = as_user(stranger)
    assert client.get(f"/games/{game_id}/").context["scene"].board.side(2) == 0
    assert client.post(f"/games/{game_id}/react/", {"reaction": "party"}).status_code == 204


def test_the_last_person_cannot_void_the_game_by_walking_away(three, owner, other, later):
    game_id = start(three).game.id
    for person in (owner, other):
        table = actions.resign(game_id, person)
    while not table.game.ending:
        table = run_out(game_id, later)
    assert table.game.ending == "home"
    assert {(seat.left, seat.result) for seat in table.seats} == {(True, "lost")}


def test_one_person_who_runs_out_of_time_against_one_computer_forfeits(owner, later):
    table = once_both_have_rolled(start(table_of(owner, seats=2)))
    while not table.game.ending:
        table = run_out(table.game.id, later)
    assert (table.game.ending, table.game.winner) == ("forfeit", 1)


def test_nobody_is_warned_of_a_forfeit_once_the_clock_has_brought_them_a_place(owner, other, later):
    table = start(table_of(owner, other, seats=3, rules="family", tokens=2))
    Game.objects.update(missed_turns=[2, 0, 0])
    assert words.warning(view_of(rig(table, position="56,56/-1,-1/-1,-1 1 0 f0"), owner)) == ""


def test_someone_who_leaves_a_covered_seat_is_not_offered_it_back(owner, other, later):
    game_id = start(table_of(owner, other, turn_seconds=None)).game.id
    later(121)
    actions.cover(game_id, other, 0)
    actions.resign(game_id, owner)
    assert not view_of(load(game_id), owner).is_covered


def test_the_name_on_a_seat_that_signing_in_gave_up_does_not_outlive_the_account(owner, other):
    visitor, code = guest(), table_of(owner, other)
    tables.sit(code, visitor, name="Nani")
    game_id = start(code).game.id
    merging.merge(guest=visitor, account=other)
    deletion.erase(other)
    assert {seat.name for seat in load(game_id).seats} == {""}


def test_an_account_that_gains_a_timed_game_by_signing_in_stops_waiting_for_another(owner, other, stranger):
    visitor = guest()
    game = start(table_of(other, visitor)).game
    queue.join(owner)
    merging.merge(guest=visitor, account=owner)
    assert (queue.join(stranger).status, queue.look(owner).game) == ("waiting", game)


def test_a_review_does_not_grade_a_person_for_the_computer_that_took_their_seat(three, owner):
    game_id = start(three).game.id
    Game.objects.update(dice=new_dice(bytes(32)))
    actions.resign(game_id, owner)
    for _action in range(80):
        take_turn(game_id)
    actions.make_void(game_id)
    graded = [seat["accuracy"] is not None for seat in reviews.work_out(game_id)["seats"]]
    assert graded == [False, True, True]


def test_a_player_suspended_during_a_queues_duel_is_not_kept_for_a_rematch(duel, owner, other):
    moderation.impose(make_moderator(), other, "suspend", "Rude")
    table = seating.read(table_games.code_of(duel.game.id))
    assert [member.user for member in table.members] == [owner]


@pytest.mark.parametrize(("seats", "winner"), [(2, 1), (4, None)])
def test_a_lone_person_resigns_at_a_table_as_in_any_game_against_computers(owner, seats, winner):
    table = actions.resign(start(table_of(owner, seats=seats)).game.id, owner)
    assert (table.game.ending, table.game.winner, table.seats[0].result) == ("resigned", winner, "lost")


@pytest.mark.parametrize("turn_seconds", [15, None])
def test_a_resignation_gives_the_seat_in_turn_no_more_time(owner, other, stranger, later, turn_seconds):
    before = start(table_of(owner, other, stranger, turn_seconds=turn_seconds))
    later(10)
    actions.resign(before.game.id, stranger)
    after = load(before.game.id)
    assert after.seats[2].left
    assert (after.game.acts_at, after.may_cover_at) == (before.game.acts_at, before.may_cover_at)


def test_someone_who_resigns_in_turn_is_played_for_at_once(owner, other, later):
    game_id = start(table_of(owner, other, turn_seconds=15)).game.id
    later(10)
    assert actions.resign(game_id, owner).game.acts_at == timezone.now()
