"""What a tournament does by itself."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.engine.rules import CLASSIC
from games.models import Game
from games.services import actions, timers, uptime
from games.services.loading import load
from lobby.models import Ticket
from lobby.services import queue
from study.services import reviews
from tests import starting
from tests.games.playing import play_to_the_end, refused, wake
from tests.tournaments import running
from tests.tournaments.running import attend, people, ranks, running_games, started, stored, win, work
from tournaments.models import Entrant, Match
from tournaments.services import entries, grading, hosting, matches, rounds


def test_the_next_round_begins_a_break_after_the_last_game_and_the_winners_meet(owner, later):
    everyone = people(4)
    code = started(owner, everyone)
    first, second = (running.players_in(game)[0] for game in running_games(code))
    win(first)
    work()
    assert stored(code).round == 1
    win(second)
    work()
    later(rounds.BREAK - timedelta(seconds=1))
    attend(everyone)
    work()
    assert (stored(code).round, running_games(code)) == (2, [])
    later(1)
    work()
    assert set(running.players_in(*running_games(code))) == {first, second}
    win(second)
    work()
    running.grade_all()
    work()
    assert stored(code).status == "finished"
    assert list(ranks(code, owner).items())[:2] == [(second.username, 1), (first.username, 2)]


def test_someone_who_does_not_come_holds_up_only_their_table_and_only_for_the_wait(owner, later):
    *present, absent = people(4)
    code = running.tournament_of(owner, [*present, absent])
    later(60)
    attend(present)
    hosting.start(code, owner)
    assert len(running_games(code)) == 1
    later(matches.WAIT - timedelta(seconds=1))
    work()
    assert Entrant.objects.get(user=absent).out == ""
    later(1)
    work()
    assert list(Entrant.objects.exclude(out="").values_list("user", "out")) == [(absent.pk, "lost")]
    assert Game.objects.count() == 1


def test_someone_who_comes_late_within_the_wait_plays(owner, other, later):
    code = running.tournament_of(owner, [owner, other])
    later(60)
    attend([owner])
    hosting.start(code, owner)
    later(50)
    attend([owner, other])
    work()
    assert running.game_of(other) == running_games(code)[0]


def test_someone_who_came_and_then_let_their_phone_sleep_keeps_their_seat(owner, later):
    sleeper, awake, absent = people(3)
    code = running.tournament_of(owner, [sleeper, awake, absent], seats=4)
    later(60)
    attend([sleeper, awake])
    hosting.start(code, owner)
    later(matches.WAIT)
    attend([awake])
    work()
    assert set(running.players_in(*running_games(code))) == {sleeper, awake}


@pytest.mark.parametrize("format", ["knockout", "rounds"])
def test_a_tournament_to_which_nobody_comes_ends_with_no_podium(owner, later, format):
    code = running.tournament_of(owner, people(4), format, rounds=2)
    later(60)
    hosting.start(code, owner)
    for _round in range(2):
        later(rounds.BREAK + matches.WAIT)
        work()
    assert stored(code).status == "finished"
    assert set(ranks(code, owner).values()) == {2}
    assert running.results(code, owner).podium == []


def test_time_in_which_the_site_was_down_is_not_part_of_the_wait(owner, other, later):
    code = running.tournament_of(owner, [owner, other])
    later(60)
    hosting.start(code, owner)
    uptime.beat()
    later(120)
    uptime.beat()
    work()
    assert stored(code).status == "running"
    attend([owner, other])
    work()
    assert running_games(code)


def test_someone_under_another_clock_is_not_given_a_second(owner, other, stranger, later):
    starting.start("duel", [owner, stranger])
    code = started(owner, [owner, other])
    later(matches.WAIT)
    attend([owner, other])
    work()
    assert ranks(code, owner) == {"bram": 1, "ada": 2}
    assert not Match.objects.get().has_begun


def test_a_seat_ends_a_wait_in_the_queue(owner, other):
    queue.join(owner)
    code = started(owner, [owner, other])
    assert Ticket.objects.get().game_id == running_games(code)[0]


def test_someone_who_resigns_or_times_out_before_the_first_roll_loses(owner, later):
    code = started(owner, people(4), "rounds", rounds=1)
    resigned, ignored = running_games(code)
    quitter, winner = running.players_in(resigned)
    assert actions.resign(resigned, quitter).game.winner == 1
    for _turn in range(2 * timers.MISSED_TURNS_TO_FORFEIT):
        later(30)
        wake(ignored)
    work()
    assert load(ignored).game.ending == "void"
    points = {row.entrant.name: row.standing.points for row in running.results(code, owner).standings}
    assert {name for name, earned in points.items() if earned} == {winner.username}


def test_tables_of_four_play_for_places_under_any_rules_and_the_best_two_go_on(owner):
    code = hosting.create(owner, hosting.Plan("Cup", "knockout", CLASSIC, 4)).code
    for user in people(7):
        entries.join(code, user)
    hosting.start(code, owner)
    states = [load(game).state for game in running_games(code)]
    assert [(len(state.tokens), state.rules.places) for state in states] == [(4, True), (3, True)]


def test_places_in_the_games_decide_who_goes_on_and_a_seat_that_left_does_not(owner, later):
    everyone = people(8)
    code = started(owner, everyone, seats=4)
    games = running_games(code)
    actions.resign(games[0], running.players_in(games[0])[0])
    running.play_round(code)
    later(rounds.BREAK)
    attend(everyone)
    work()
    best_two = set()
    for loaded in map(load, games):
        stayed = sorted(
            (place, seat.user)
            for place, seat in zip(loaded.state.places, loaded.seats, strict=True)
            if not seat.left
        )
        best_two |= {user for _place, user in stayed[:2]}
    assert set(running.players_in(*running_games(code))) == best_two


def test_someone_who_missed_a_round_is_left_out_of_the_draw_until_they_are_back(owner, later):
    *present, absent = people(5)
    code = running.tournament_of(owner, [*present, absent], "rounds", 4, rounds=3)
    later(60)
    hosting.start(code, owner)

    def play(who):
        later(rounds.BREAK)
        attend(who)
        later(matches.WAIT)
        work()
        attend(who)
        running.play_round(code)
        return [len(match.players.all()) for match in Match.objects.filter(round=stored(code).round)]

    assert play(present) == [4]
    assert sorted(play([*present, absent])) == [2, 3]


def test_someone_who_resigns_a_rounds_last_game_is_in_the_draw_that_follows_at_once(owner, later):
    code = started(owner, people(4), "rounds", rounds=2)
    later(300)
    for game in running_games(code):
        win(running.players_in(game)[0])
    work()
    assert [match.players.count() for match in Match.objects.filter(round=2)] == [2, 2]


@pytest.mark.parametrize("format", ["knockout", "rounds"])
@pytest.mark.parametrize("how", ["stays away", "is removed", "plays and resigns"])
def test_a_bye_ranks_nobody_who_never_plays_above_someone_who_came_and_lost(owner, later, format, how):
    everyone = people(3)
    code = started(owner, everyone, format=format, rounds=2)
    winner, loser = running.players_in(*running_games(code))
    (lucky,) = set(everyone) - {winner, loser}
    if how == "is removed":
        hosting.remove(code, owner, Entrant.objects.get(user=lucky).pk)
    later(300)
    win(winner)
    attend([winner, loser])
    work()
    later(rounds.BREAK + matches.WAIT)
    attend(everyone if how == "plays and resigns" else [winner, loser])
    work()
    if running_games(code):
        win(winner)
        work()
    rows = {row.entrant.name: row.standing for row in running.results(code, owner).standings}
    if how == "plays and resigns":
        assert rows[lucky.username].points
    else:
        assert rows[lucky.username].points == 0
        assert rows[lucky.username].rank >= rows[loser.username].rank


def test_a_withdrawal_loses_the_running_game_and_every_later_one(owner, later):
    leaver, *others = people(4)
    code = started(owner, [leaver, *others], "rounds", rounds=2)
    game = running.game_of(leaver)
    entries.withdraw(code, leaver)
    assert load(game).game.ending == "resigned"
    running.play_round(code)
    assert Match.objects.filter(round=2, players__entrant__user=leaver).count() == 0
    with refused(409, "started"):
        entries.join(code, leaver)


def test_it_starts_at_its_time_or_with_too_few_waits_for_its_host(owner, other, later):
    soon = timezone.now() + timedelta(minutes=5)
    full, empty = (running.tournament_of(owner, users, starts_at=soon) for users in ([owner, other], [other]))
    later(299)
    work()
    assert (stored(full).status, stored(empty).starts_at, rounds.due()) == ("open", soon, [])
    later(1)
    attend([owner, other])
    work()
    assert running_games(full)
    assert (stored(empty).status, stored(empty).starts_at, rounds.due()) == ("open", None, [])


def test_the_end_waits_for_the_accuracy_that_breaks_a_tie_and_a_lost_grading_is_queued_again(
    owner, later, monkeypatch
):
    code = started(owner, people(4), "rounds", rounds=1)
    games = running_games(code)
    for game in games:
        play_to_the_end(game, "easy")
    work()
    assert stored(code).status == "running"
    queued = []
    monkeypatch.setattr(grading.task_queue, "after_commit", lambda task, match, queue: queued.append(match))
    grading.queue_overdue()
    later(grading.FIRST_WAIT)
    grading.queue_overdue()
    assert sorted(queued) == sorted(Match.objects.values_list("id", flat=True))
    running.grade_all()
    work()
    reviewed = {
        seat.user.username: (seat.result != "won", -(marks["accuracy"] or -1))
        for game in games
        for seat, marks in zip(load(game).seats, reviews.work_out(game)["seats"], strict=True)
    }
    assert stored(code).status == "finished"
    assert [reviewed[name] for name in ranks(code, owner)] == sorted(reviewed.values())


def test_cancelling_makes_its_games_void_and_starts_no_more(owner, later):
    code = started(owner, people(4))
    games = running_games(code)
    hosting.cancel(code, owner)
    assert ([load(game).game.ending for game in games], rounds.due()) == (["void", "void"], [])
    assert running.results(code, owner).podium == []


def test_only_tournaments_that_never_started_and_are_long_unused_are_pruned(owner, other, later):
    unused, visited = running.tournament_of(owner, []), running.tournament_of(owner, [other])
    planned = running.tournament_of(owner, [], starts_at=timezone.now() + timedelta(days=50))
    begun = started(owner, people(2))
    later(hosting.OPEN_FOR + timedelta(seconds=1))
    attend([other])
    hosting.prune()
    assert {each.code for each in hosting.Tournament.objects.all()} == {visited, planned, begun} - {unused}


def test_a_leader_whom_the_host_removes_ranks_last(owner, other, stranger):
    code = running.started(owner, [other, stranger], "rounds", rounds=2)
    running.win(other)
    running.work()
    assert running.ranks(code, owner) == {"bram": 1, "cleo": 2}
    hosting.remove(code, owner, Entrant.objects.get(user=other).pk)
    assert running.ranks(code, owner) == {"cleo": 1, "bram": 2}


def test_a_short_stop_adds_only_its_own_length_to_the_wait(owner, other, later):
    code = running.tournament_of(owner, [owner, other])
    later(60)
    hosting.start(code, owner)
    statuses = []
    for seconds in (0, *[5] * 8, 20, *[5] * 5):
        later(seconds)
        uptime.beat()
        work()
        statuses.append(stored(code).status)
    # The site was down from 40 s to 60 s, and pages get 3 s to come back, so the wait ends at 83 s.
    assert statuses[-2:] == ["running", "finished"]
